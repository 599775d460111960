(comment) @comment

(namespace_definition name: (_) @name body: (_)) @module
(namespace_definition name: (_) @name !body) @module @rest

(class_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(trait_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type

(function_definition name: (_) @name) @function
(method_declaration name: (_) @name !body) @method @declaration
(method_declaration name: (_) @name) @method

(const_declaration) @wrapper
(const_element . (name) @name (_) @value .) @constant
(enum_case name: (_) @name value: (_)? @value) @constant
(function_call_expression function: (name) @_word
  arguments: (arguments . (argument [(string) (encapsed_string)] @name) . (argument (_) @value))
  (#eq? @_word "define")) @constant

(property_declaration (property_element name: (variable_name (name) @name)) (property_hook_list)) @method
(property_declaration) @wrapper
(property_element name: (variable_name (name) @name) default_value: (_) @value) @variable
(property_element name: (variable_name (name) @name) !default_value) @variable @declaration

(assignment_expression left: (variable_name (name) @name) right: [(anonymous_function) (arrow_function)] @value) @function
(assignment_expression left: (variable_name (name) @name) right: (_) @value) @variable

(anonymous_function) @body
(arrow_function) @body
(for_statement) @body
(foreach_statement) @body
(while_statement) @body
