(comment) @comment
(documentation_comment) @comment

(namespace_declaration name: (_) @name) @module
(file_scoped_namespace_declaration name: (_) @name) @module @rest

(class_declaration name: (_) @name) @type
(struct_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(record_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(delegate_declaration name: (_) @name) @type

(method_declaration name: (_) @name !body) @method @declaration
(method_declaration name: (_) @name) @method
(local_function_statement name: (_) @name) @function
(constructor_declaration name: (_) @name) @method
(destructor_declaration "~" @name name: (_) @name_end) @method
(operator_declaration "operator" @name operator: _ @name_end) @method
(conversion_operator_declaration "operator" @name type: (_) @name_end) @method
(indexer_declaration "this" @name) @method
(event_declaration name: (_) @name) @method

; `float Gravity => 9.8f;` and `float Gravity { get; } = 9.8f;` have a value that a calculator can read.
(property_declaration name: (_) @name value: (arrow_expression_clause (_) @value .)) @constant
(property_declaration name: (_) @name value: (_) @value) @constant
(property_declaration name: (_) @name) @method

(field_declaration) @wrapper
(event_field_declaration) @wrapper
(local_declaration_statement) @wrapper
(variable_declaration) @wrapper
(variable_declarator name: (_) @name "=" (_) @value .) @variable
(variable_declarator name: (_) @name) @variable @declaration
(enum_member_declaration name: (_) @name value: (_)? @value) @constant

(block) @body
(lambda_expression) @body
