(comment) @comment

; The comment above a group is about the group, not its first member.
(const_declaration "(") @ignore
(type_declaration "(") @ignore
(const_declaration) @wrapper
(type_declaration) @wrapper
(var_declaration) @wrapper

(function_declaration name: (_) @name) @function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: [
    (type_identifier) @owner
    (generic_type type: (_) @owner)
    (pointer_type [(type_identifier) @owner (generic_type type: (_) @owner)])]))
  name: (_) @name) @method
(method_elem name: (_) @name) @method @declaration
(func_literal) @body

(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type

(const_spec value: (_)? @values) @names @constant
(var_spec value: (_)? @values) @names @variable
