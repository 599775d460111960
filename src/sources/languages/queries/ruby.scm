((comment) @ignore (#match? @ignore "^#(!| *(-\\*-|(frozen_string_literal|encoding|coding|typed):))"))
(comment) @comment
(heredoc_body) @trailer

; Sorbet's signature of the method below.
((call . method: (identifier) @_word . block: (_)) @attribute (#eq? @_word "sig"))

(module name: (_) @name) @module
(class name: (_) @name) @type

(method name: (_) @name) @function
(singleton_method object: (constant) @owner name: (_) @name) @method
(singleton_method name: (_) @name) @method
(alias name: (_) @name) @function

; `private def step`
(call arguments: (argument_list . [(method) (singleton_method)])) @wrapper
(argument_list . [(method) (singleton_method)]) @wrapper

(call . method: (identifier) @_word arguments: (argument_list (simple_symbol) @name)
  (#any-of? @_word "attr_reader" "attr_accessor")) @method @declaration
(call . method: (identifier) @_word arguments: (argument_list . (simple_symbol) @name)
  (#any-of? @_word "define_method" "alias_method")) @method

(assignment left: [(constant) (scope_resolution)] @name right: (_) @value) @constant
(assignment left: (left_assignment_list . (constant)) @names right: (right_assignment_list) @values) @constant
