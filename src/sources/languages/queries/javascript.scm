; Read together with ecmascript.scm.

(field_definition property: (_) @name value: [(arrow_function) (function_expression) (generator_function)] @value) @method
(field_definition property: (_) @name value: (_) @value) @constant
