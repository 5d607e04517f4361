; triggers: __all__ __slots__ __match_args__ _fields_
; Lists of strings that Python itself reads as names.

; A module's exports: __all__ = [...], __all__ += [...], __all__.append(...)
(assignment
  left: (identifier) @list
  right: (_) @exports
  (#match? @list "^__all__$"))

(augmented_assignment
  left: (identifier) @list
  right: (_) @exports
  (#match? @list "^__all__$"))

(call
  function: (attribute object: (identifier) @list)
  arguments: (argument_list) @exports
  (#match? @list "^__all__$"))

; A class's attributes: __slots__ = (...), and the _fields_ = [("x", c_int)] of ctypes
(assignment
  left: (identifier) @list
  right: (_) @members
  (#match? @list "^(__slots__|__match_args__|_fields_)$"))

; A structure that points to itself gets them afterwards: Node._fields_ = [...]
(assignment
  left: (attribute attribute: (identifier) @list)
  right: (_) @members
  (#match? @list "^_fields_$"))
