(comment) @comment

(function_declaration name: (method_index_expression table: (_) @owner method: (_) @name)) @method
(function_declaration name: [(identifier) (dot_index_expression)] @name) @function

(variable_declaration (variable_list) @names) @variable @declaration
(variable_declaration) @wrapper
(assignment_statement
  (variable_list . name: [(identifier) (dot_index_expression)] @name)
  (expression_list . (function_definition) @value .)) @function
(assignment_statement
  (variable_list . name: [(identifier) (dot_index_expression)] @name)
  (expression_list . (_) @value .)) @variable
(assignment_statement (variable_list) @names (expression_list) @values) @variable

; In `[key] = 1`, `key` is a variable and not the field's name.
((field name: (identifier) @name value: (function_definition) @value) @function (#not-match? @function "^\\["))
((field name: (identifier) @name value: (_) @value) @variable (#not-match? @variable "^\\["))

(function_definition) @body
(for_statement) @body
(while_statement) @body
(repeat_statement) @body
