"""What cardhall asks of Windows itself: its adapters, its sleep timer and its data folder."""

import pytest

pytestmark = [pytest.mark.long, pytest.mark.filterwarnings("ignore")]


def test_the_loopback_adapter_is_no_network_card(windows):
    script = """if True:
        import ifaddr
        from cardhall.server.transport.adapters import inspect_adapter
        for adapter in ifaddr.get_adapters():
            facts = inspect_adapter(adapter.name, adapter.index)
            print(*(entry.ip for entry in adapter.ips), facts)
    """
    run = windows.start_python("-c", script)
    run.wait_for(r"127\.0\.0\.1 .*point_to_point=False, emulated=True")


def test_windows_is_asked_to_stay_awake(windows):
    script = """if True:
        import logging, threading
        from cardhall.launch.hosting.awake import _hold
        logging.basicConfig(level=logging.INFO)
        (release := threading.Event()).set()
        _hold("presenting", release)
    """
    windows.start_python("-c", script).wait_for("Activated .* SetThreadExecutionState")


def test_the_data_folder_is_found_without_cardhall_home(windows):
    script = "from cardhall.launch.home import hall_folder; print(hall_folder())"
    windows.start_python("-c", script, CARDHALL_HOME="").wait_for(r"Local\\cardhall\\hall")
