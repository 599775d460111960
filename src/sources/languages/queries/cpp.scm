; Read together with c.scm.

(template_declaration) @wrapper
(linkage_specification) @wrapper
(friend_declaration) @wrapper

(namespace_definition name: (_) @name) @module
(class_specifier name: (_) @name body: (_)) @type
(alias_declaration name: (_) @name) @type
(concept_definition name: (_) @name) @type

(field_declaration declarator: (_) @declarator . default_value: (_) @value) @variable @wrapper
(field_declaration declarator: (_) @declarator) @variable @declaration @wrapper
(field_declaration) @wrapper

(lambda_expression) @body
