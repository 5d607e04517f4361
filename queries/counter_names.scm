; triggers: setattr( ame(str( =str( ame(f ame(" ame('
; A number made into text, and given to something as its name.

; setattr(target, str(i), value)
(call
  function: (identifier) @callee
  arguments: (argument_list . (_) . (call function: (identifier) @text) @counter)
  (#match? @callee "^setattr$")
  (#match? @text "^str$"))

; value.setDebugName(str(i))
(call
  function: (attribute attribute: (identifier) @callee)
  arguments: (argument_list . (call function: (identifier) @text) @counter .)
  (#match? @callee "^_*set\\w*[nN]ame$")
  (#match? @text "^str$"))

; value.set_name(name=str(i))
(call
  function: (attribute attribute: (identifier) @callee)
  arguments: (argument_list . (keyword_argument value: (call function: (identifier) @text) @counter) .)
  (#match? @callee "^_*set\\w*[nN]ame$")
  (#match? @text "^str$"))

; setattr(target, f"{i}", value) and setattr(target, "%d" % i, value)
(call
  function: (identifier) @callee
  arguments: (argument_list . (_) . [(string (interpolation)) (binary_operator operator: "%")] @counter)
  (#match? @callee "^setattr$"))

; value.set_name(f"{i}") and value.set_name("%d" % i)
(call
  function: (attribute attribute: (identifier) @callee)
  arguments: (argument_list . [(string (interpolation)) (binary_operator operator: "%")] @counter .)
  (#match? @callee "^_*set\\w*[nN]ame$"))
