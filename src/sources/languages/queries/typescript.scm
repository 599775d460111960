; Read together with ecmascript.scm.

(ambient_declaration) @wrapper

(function_signature name: (_) @name) @function @declaration
(method_signature name: (_) @name) @method @declaration
(abstract_method_signature name: (_) @name) @method @declaration

(abstract_class_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(type_alias_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(enum_body) @list
(enum_assignment name: (_) @name value: (_) @value) @constant

(internal_module name: (_) @name) @module
(module name: (_) @name) @module

(public_field_definition name: (_) @name value: [(arrow_function) (function_expression) (generator_function)] @value) @method
(public_field_definition name: (_) @name value: (_) @value) @constant
