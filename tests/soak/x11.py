"""An X server of its own, and the means to use and to watch the one window on it."""

import ctypes
import subprocess
from pathlib import Path

from PIL import Image

WIDTH, HEIGHT = 1280, 720


class ClientMessage(ctypes.Structure):
    """Xlib's XClientMessageEvent, with room for any other event."""

    _fields_ = [
        ("type", ctypes.c_int),
        ("serial", ctypes.c_ulong),
        ("send_event", ctypes.c_int),
        ("display", ctypes.c_void_p),
        ("window", ctypes.c_ulong),
        ("message_type", ctypes.c_ulong),
        ("format", ctypes.c_int),
        ("data", ctypes.c_long * 5),
        ("padding", ctypes.c_long * 12),
    ]


class Server:
    CLIENT_MESSAGE = 33
    SUBSTRUCTURE_NOTIFY = 1 << 19

    def __init__(self, folder: Path):
        self._screen_file = folder / "Xvfb_screen0"
        self._process = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.name = f":{int(self._process.stdout.readline())}"
        self._xlib = ctypes.CDLL("libX11.so.6")
        self._xlib.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._xlib.XOpenDisplay(self.name.encode()))
        # Left alone, Xlib would end this program for a message to a window that has crashed.
        self._ignore = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)(lambda *_: 0)
        self._xlib.XSetErrorHandler(self._ignore)
        root = ctypes.c_ulong(self._xlib.XDefaultRootWindow(self._display))
        self._xlib.XSelectInput(self._display, root, ctypes.c_long(self.SUBSTRUCTURE_NOTIFY))

    def close(self):
        self._xlib.XCloseDisplay(self._display)
        self._process.terminate()
        self._process.wait()

    def xdotool(self, *words) -> str:
        command = ["env", f"DISPLAY={self.name}", "xdotool", *map(str, words)]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()

    def screenshot(self) -> Image.Image:
        """The screen is a file in XWD format, which ends with the pixels."""
        pixels = self._screen_file.read_bytes()[-4 * WIDTH * HEIGHT :]
        return Image.frombytes("RGB", (WIDTH, HEIGHT), pixels, "raw", "BGRX")

    def ping(self, window: int):
        """As a window manager does. The answer comes when the program has taken all earlier input."""
        protocols, ping = (self._xlib.XInternAtom(self._display, name, 0) for name in (b"WM_PROTOCOLS", b"_NET_WM_PING"))
        event = ClientMessage(self.CLIENT_MESSAGE, window=window, message_type=protocols, format=32)
        event.data[0], event.data[2] = ping, window
        self._xlib.XSendEvent(self._display, ctypes.c_ulong(window), 0, ctypes.c_long(0), ctypes.byref(event))
        self._xlib.XFlush(self._display)

    def ping_answered(self) -> bool:
        event = ClientMessage()
        while self._xlib.XPending(self._display):
            self._xlib.XNextEvent(self._display, ctypes.byref(event))
            if event.type == self.CLIENT_MESSAGE:
                return True
        return False
