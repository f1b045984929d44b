"""Ctrl-C at every place in a call, one place after another."""

import sys
from inspect import CO_GENERATOR
from itertools import count


def at_every_line(call):
    """Run ``call`` again and again, and yield each interrupt, until a run gets to its end."""
    return _at_every(call, sys.gettrace, sys.settrace, {"line"})


def after_every_call(call):
    """The same at the places where Python really looks for signals.

    That leaves out the edges of a ``with`` block, where no code could release its lock again.
    """
    return _at_every(call, sys.getprofile, sys.setprofile, {"call", "c_return"})


def _at_every(call, get_hook, set_hook, kinds):
    for place in count():
        places, usual = count(), get_hook()

        def hook(frame, kind, callee, place=place, places=places):
            # Python ignores an interrupt in a generator that is being thrown away.
            is_dropped = kind == "call" and frame.f_code.co_flags & CO_GENERATOR
            # Python 3.14 reports this call, which comes before its block is guarded.
            is_entering = kind == "c_return" and callee.__name__ == "__enter__"
            if kind in kinds and not (is_dropped or is_entering) and next(places) == place:
                raise KeyboardInterrupt
            return hook

        try:
            set_hook(hook)
            try:
                call()
            finally:
                set_hook(usual)
        except KeyboardInterrupt as interrupt:
            yield interrupt
        else:
            assert place > 20
            return
