((comment) @ignore (#match? @ignore "^#(!|.*[ -](en)?coding[:=] ?(utf|UTF|ascii|latin|iso))"))
(comment) @comment

(decorated_definition) @wrapper

; The signatures of an overloaded function give way to its implementation.
(function_definition name: (_) @name body: (block . (expression_statement (ellipsis)) .)) @function @declaration
(function_definition name: (_) @name) @function
(class_definition name: (_) @name) @type
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)])) @type

(assignment left: (identifier) @name right: (lambda) @value) @function
(assignment left: (identifier) @name right: (assignment) @value) @variable @wrapper
(assignment left: (identifier) @name right: (_) @value) @variable
(assignment left: (identifier) @name !right) @variable @declaration
(assignment left: [(pattern_list) (tuple_pattern)] @names right: [(expression_list) (tuple)] @values) @variable

(for_statement) @body
(while_statement) @body
