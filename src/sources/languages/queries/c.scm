; C, and what C++ shares with it.

(comment) @comment

(function_definition declarator: (_) @declarator) @function

; `typedef struct Clock {…} Clock;` is one symbol, and `typedef struct Clock Clock;` only announces it.
(type_definition type: (_ name: (_) @_tag body: (_)) @value declarator: (type_identifier) @name (#eq? @_tag @name)) @type
(type_definition type: (_ name: (_) @_tag !body) declarator: (type_identifier) @name (#eq? @_tag @name)) @type @declaration
(type_definition type: (_ name: (_) body: (_)) declarator: (_) @declarator) @type @wrapper
(type_definition declarator: (_) @declarator) @type

(struct_specifier name: (_) @name body: (_)) @type
(union_specifier name: (_) @name body: (_)) @type
(enum_specifier name: (_) @name body: (_)) @type
(enumerator name: (_) @name value: (_)? @value) @constant

(declaration (storage_class_specifier "extern") declarator: [(identifier) (pointer_declarator) (array_declarator)] @declarator) @variable @declaration @wrapper
(declaration declarator: (_) @declarator) @variable @wrapper

(preproc_def name: (_) @name value: (_)? @value) @constant
(preproc_function_def name: (_) @name) @function
