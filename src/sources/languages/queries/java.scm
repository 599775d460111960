(line_comment) @comment
(block_comment) @comment

(class_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(record_declaration name: (_) @name) @type
(annotation_type_declaration name: (_) @name) @type

(method_declaration name: (_) @name !body) @method @declaration
(method_declaration name: (_) @name) @method
(constructor_declaration name: (_) @name) @method
(compact_constructor_declaration name: (_) @name) @method
(annotation_type_element_declaration name: (_) @name) @method

(field_declaration) @wrapper
(constant_declaration) @wrapper
(local_variable_declaration) @wrapper
(variable_declarator name: (identifier) @name value: (_) @value) @variable
(variable_declarator name: (identifier) @name !value) @variable @declaration
(enum_constant name: (_) @name) @constant

(block) @body
(lambda_expression) @body
