; What JavaScript and TypeScript share.
; In a JavaScript function, no pattern is tried on a short statement that `is_plain_statement` accepts.

(comment) @comment
(decorator) @attribute

(export_statement) @wrapper
(lexical_declaration) @wrapper
(variable_declaration) @wrapper

(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(function_expression name: (_) @name) @function
(generator_function name: (_) @name) @function
(method_definition name: (_) @name) @method
(class_declaration name: (_) @name) @type
(class name: (_) @name) @type

(export_statement "default" @name value: [(function_expression !name) (arrow_function) (generator_function !name)] @value) @function
(export_statement "default" @name value: (class !name) @value) @type

(variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression) (generator_function)] @value) @function
(variable_declarator name: (identifier) @name value: (class) @value) @type
(variable_declarator name: (identifier) @name value: (_) @value) @variable
(variable_declarator name: (identifier) @name !value) @variable

(pair key: (_) @name value: [(arrow_function) (function_expression) (generator_function)] @value) @method
(pair key: (_) @name value: (object)) @scope

; The name of `module.exports = function step() {}` is `step`.
(assignment_expression left: (_) @_target right: [(function_expression name: (_)) (class name: (_))]
  (#eq? @_target "module.exports")) @wrapper
(assignment_expression left: [(identifier) (member_expression)] @name right: [(arrow_function) (function_expression) (generator_function)] @value
  (#not-eq? @name "module.exports")) @function
(assignment_expression left: [(identifier) (member_expression)] @name right: (class) @value
  (#not-eq? @name "module.exports")) @type
(assignment_expression left: [(identifier) (member_expression)] @name right: (object)) @scope
; `Clock.MAX_DT = 50`
(assignment_expression left: (member_expression object: (identifier) property: (_) @_property) @name right: (_) @value
  (#match? @_property "^[A-Z][A-Z0-9_]+$")) @constant

(call_expression function: (member_expression) @_callee arguments: (arguments . [(identifier) (member_expression)] @name . (object))
  (#eq? @_callee "Object.assign")) @scope

; The factory of a UMD module, and then any function that is called on the spot.
(call_expression
  function: [(function_expression) (parenthesized_expression (function_expression))]
  arguments: (arguments [(function_expression) @open (parenthesized_expression (function_expression) @open)] .))
(call_expression function: [
  (function_expression) @open
  (parenthesized_expression [(arrow_function) (function_expression)] @open)
  (member_expression object: [(function_expression) @open (parenthesized_expression (function_expression) @open)])])

(arrow_function) @body
(function_expression) @body
(generator_function) @body
(class_static_block) @body
(for_statement) @body
(for_in_statement) @body
(while_statement) @body
(do_statement) @body
