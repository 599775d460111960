; An inner doc comment is about the enclosing module.
(line_comment inner: (_)) @ignore
(block_comment inner: (_)) @ignore
(line_comment) @comment
(block_comment) @comment
(attribute_item) @attribute

(function_item name: (_) @name) @function
(function_signature_item name: (_) @name) @function @declaration
(macro_definition name: (_) @name) @function

(struct_item name: (_) @name) @type
(enum_item name: (_) @name) @type
(union_item name: (_) @name) @type
(trait_item name: (_) @name) @type
(type_item name: (_) @name) @type
(associated_type name: (_) @name) @type @declaration

(const_item name: (_) @name value: (_) @value) @constant
(const_item name: (_) @name !value) @constant @declaration
(static_item name: (_) @name value: (_) @value) @constant
(static_item name: (_) @name !value) @constant @declaration
(enum_variant name: (_) @name value: (_)? @value) @constant

(mod_item name: (_) @name body: (_)) @module
(mod_item name: (_) @name !body) @module @declaration

(impl_item type: [(reference_type type: (_) @name) (pointer_type type: (_) @name) (dynamic_type trait: (_) @name)]) @scope
(impl_item type: [(type_identifier) (scoped_type_identifier) (generic_type) (primitive_type)] @name) @scope
; A tuple or a slice has no name, so its methods go by the trait's.
(impl_item trait: (_) @name type: [(tuple_type) (unit_type) (array_type) (function_type) (never_type)]) @scope
