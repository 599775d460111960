(comment) @comment

; These are about the file, or about all the variables below them.
((annotation) @ignore (#match? @ignore "^@(export_(category|group|subgroup)|warning_ignore_(start|restore))"))
(annotation) @attribute

(class_name_statement name: (_) @name) @type @rest
(class_definition name: (_) @name) @type
(enum_definition name: (_) @name) @type
(enumerator left: (_) @name right: (_)? @value) @constant

(function_definition name: (_) @name) @function
(constructor_definition "_init" @name) @function
(signal_statement name: (_) @name) @function

(const_statement name: (_) @name value: (_) @value) @constant
(variable_statement name: (_) @name value: (_)? @value) @variable
(export_variable_statement name: (_) @name value: (_)? @value) @variable
(onready_variable_statement name: (_) @name value: (_)? @value) @variable

(body) @body
