"""Where a child begins: it calls its parent, and does as it is told."""

import gc
import signal
import warnings


def main() -> None:
    # Before anything is imported. Ctrl-C goes to all of a terminal's processes, and is the hall's.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore")
    gc.set_threshold(20_000)  # as in `main`

    from ..errors import fault_report
    from .messages import Faulted, OpenDoor, ShowScreen
    from .parent import Parent, step_back

    parent = Parent()
    try:
        if isinstance(parent.orders, ShowScreen):
            from .screen import show_screen

            step_back()
            show_screen(parent, parent.orders)
        elif isinstance(parent.orders, OpenDoor):
            from .ssh import keep_door

            keep_door(parent, parent.orders)
    except Exception as fault:
        parent.send(Faulted(fault_report(fault)))


main()
