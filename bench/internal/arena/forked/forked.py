"""Forks a copy of this process for each connection to copies.sock.

A copy writes its port to the connection, answers each line with its whole state, and ends when the connection does.
"""

import json
import os
import signal
import socket
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any


def serve_copies(listening: Callable[[], AbstractContextManager[int]], state: Callable[[], Any]) -> None:
    """In each copy, `listening` serves HTTP in the background and gives the port."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    listener = socket.socket(socket.AF_UNIX)
    listener.bind("copies.sock")
    listener.listen()
    print("ready to copy", flush=True)
    while True:
        connection, _ = listener.accept()
        if os.fork() == 0:
            try:
                listener.close()
                with listening() as port:
                    connection.sendall(f"{port}\n".encode())
                    for _ in connection.makefile():
                        connection.sendall(json.dumps(state(), default=str).encode() + b"\n")
            finally:
                os._exit(0)
        connection.close()
