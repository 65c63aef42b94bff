"""A user who does anything, by dice. Each command leaves no card open and no button down."""

import random

from PIL import Image

from app import App
from x11 import HEIGHT, WIDTH

# A software GPU draws it fastest.
SMALL = (900, 500)
FILES = {
    # At four pixels a cell, it fills the canvas.
    "block.toml": "kind='sand'\nsize=[248,152]\npaint=[{material='wall',rect=[60,60,10,10]}]",
    "pool.toml": "kind='fluid'\nsolver='relaxed'\nspacing=0.06\n[tank]\nsize=[0.9,0.9,0.6]\n"
    "[[liquid]]\nbox=[0,0,0,0.9,0.24,0.6]",
    "jet.toml": "kind='fluid'\nspacing=0.08\ntank={size=[1,1,0.6]}\nliquid=[{box=[0,0,0,0.5,0.6,0.6]}]\n"
    "emitter=[{position=[0.8,0.8,0.3],radius=0.05,velocity=[0,-2,0]}]\ndrain=[{box=[0.8,0,0,0.2,0.1,0.6]}]",
    "wedge.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
    "slime.toml": "[[material]]\nname='slime'\nlike='oil'\n"
    "reactions=[{touching='water',chance='1/30',other_becomes='slime'}]",
    "broken.toml": "kind='sand'\nsize=[",
    "broken.alv": "not a save",
}
SAND_KEYS = (
    "b l r f x m e i t c w d n s p space period comma v a k plus minus 0 less greater Tab shift+Tab Left Up Right Down "
    "bracketleft bracketright ctrl+a ctrl+c ctrl+x ctrl+v shift+h shift+v shift+l shift+g Delete ctrl+r ctrl+n"
).split()
FLUID_KEYS = "1 2 3 4 space period r c v v w a s d q e".split()
MATERIAL_LINES = ["glow = 0.7", "life = [30, 90]", "period = 2", "heat = 250", "heat = 999", "like = 'nothing'", "= ["]


class User:
    def __init__(self, app: App, seed: int):
        self.app = app
        self.dice = random.Random(seed)
        self.opened = 0
        for name, text in FILES.items():
            (app.folder / name).write_text(text)
        Image.radial_gradient("L").convert("RGB").save(app.folder / "ring.png")
        # With how often each is chosen.
        self.commands = {
            self.stroke: 50,
            self.keys: 30,
            self.tool: 8,
            self.panel: 14,
            self.bars: 3,
            self.wheel: 4,
            self.undo_and_redo: 12,
            self.undo_in_a_stroke: 2,
            self.scrub: 5,
            self.copy_and_paste: 2,
            self.resize: 2,
            self.switch_world: 4,
            self.gallery: 3,
            self.help_or_settings: 1,
            self.material: 2,
            self.save: 3,
            self.open_any: 4,
            self.film: 1,
        }

    def choose(self):
        """The command gets dice of its own, so what it finds on the screen cannot change later choices."""
        command = self.dice.choices(list(self.commands), list(self.commands.values()))[0]
        return command, random.Random(self.dice.getrandbits(64))

    def on_canvas(self, dice):
        return dice.randrange(288, self.app.size[0]), dice.randrange(44, self.app.size[1] - 68)

    def stroke(self, dice):
        points = [self.on_canvas(dice)]
        points += [(dice.randrange(WIDTH), dice.randrange(HEIGHT)) for _ in range(dice.randrange(5))]
        button, modifier = dice.choice([1] * 6 + [2, 3]), dice.choice([None] * 6 + ["shift", "ctrl", "alt"])
        self.app.drag(points, button, modifier, frames=dice.choice([0, 0, 0, 1]))

    def keys(self, dice):
        self.app.keys(*dice.choices(SAND_KEYS if self.app.shows_sand() else FLUID_KEYS, k=dice.randint(1, 4)))

    def tool(self, dice):
        self.app.click(dice.randrange(12, 276), dice.randrange(48, 116))

    def panel(self, dice):
        """The far ends of the sliders of size are left out: they would take minutes a step."""
        sand = self.app.shows_sand()
        y = dice.randrange(120, self.app.size[1] - 80)
        sizes = range(270, 335) if sand else range(150, 330)
        x = dice.randrange(12, (200 if sand else 110) if y in sizes else 276)
        self.app.click(x, y, dice.choice([1, 1, 1, 3, 4, 5]))
        if sand:
            self.app.click(3, 300)  # Out of the search field, which would take the keys.
            self.app.catch_up()

    def bars(self, dice):
        width, height = self.app.size
        view = (dice.randrange(width - 270, width - 100), 22)
        self.app.click(*dice.choice([view, (dice.randrange(290, 460), height - 46), (width - 90, height - 46)]))

    def wheel(self, dice):
        self.app.send("mousemove", *self.on_canvas(dice), "click", "--delay", 2, "--repeat", dice.randint(1, 6), dice.choice([4, 5]))

    def undo_and_redo(self, dice):
        self.app.keys(*["ctrl+z"] * dice.randint(1, 5), *["ctrl+y"] * dice.randint(0, 5))

    def undo_in_a_stroke(self, dice):
        self.app.send(
            *("mousemove", *self.on_canvas(dice), "mousedown", 1, "key", "--delay", 0, *["ctrl+z"] * dice.randint(2, 4)),
            *("mousemove", *self.on_canvas(dice), "mousemove", *self.on_canvas(dice), "mouseup", 1),
        )

    def scrub(self, dice):
        width, height = self.app.size
        for _ in range(dice.randint(1, 2)):
            self.app.drag([(dice.randrange(480, width - 190), height - 46) for _ in range(2)], frames=2)
        if dice.random() < 0.7:
            self.app.keys("space")

    def copy_and_paste(self, dice):
        self.app.keys("s")
        self.app.drag([self.on_canvas(dice), self.on_canvas(dice)])
        self.app.keys(dice.choice(["ctrl+c", "ctrl+x"]), frames=2)
        self.app.keys("ctrl+v", *dice.choices(["shift+h", "shift+v"], k=dice.randint(0, 2)))
        self.app.drag([self.on_canvas(dice)])
        self.app.keys("b")

    def resize(self, dice):
        """It ends where the interface has its usual scale, since the other commands aim by that."""
        self.app.resize(dice.randint(300, WIDTH), dice.randint(200, HEIGHT))
        self.app.resize(*dice.choice([SMALL, SMALL, (dice.randint(SMALL[0], WIDTH), dice.randint(SMALL[1], HEIGHT))]))

    def switch_world(self, _):
        sand = self.app.shows_sand()
        self.app.keys("F2")
        self.app.wait_until("the other world shows", lambda: self.app.shows_sand() != sand)

    def open_card(self, keys):
        self.app.catch_up()  # A late click would close it.
        self.app.keys(keys)
        self.app.wait_until(f"{keys} opens a card", self.app.covered)

    def gallery(self, dice):
        self.open_card("g")
        width, height = self.app.size
        self.app.send("mousemove", dice.randrange(60, width - 60), dice.randrange(130, height - 60), frames=2)
        self.app.send("click", "--delay", 2, "--repeat", dice.randint(1, 9), 5, frames=3)
        self.app.send("click", 1, frames=5)
        self.app.keys("d", frames=3)  # To discard changes, if it asks.
        self.app.close_card()

    def help_or_settings(self, dice):
        self.open_card(dice.choice(["F1", "ctrl+comma"]))
        width, height = self.app.size
        # In Settings, these are all but the interface's scale.
        self.app.click(width // 2 + dice.randint(-100, 180), height // 2 + dice.randint(-25, 50))
        self.app.close_card()

    def material(self, dice):
        if not self.app.shows_sand():
            self.switch_world(dice)
        self.open_card(dice.choice(["ctrl+e", "ctrl+shift+e", "ctrl+shift+e"]))
        self.app.settle(5)
        self.app.keys("ctrl+End", "Return", frames=3)
        self.app.send("type", "--delay", 2, dice.choice(MATERIAL_LINES), frames=3)
        self.app.keys("ctrl+Return", frames=4)
        self.app.close_card()
        self.undo_in_a_stroke(dice)

    def save(self, dice):
        name = f"{dice.randrange(10**6)}.alv"
        self.open_card("ctrl+shift+s")
        self.app.type_over(name)
        self.app.wait_until(f"{name} is saved", lambda: self.app.title().startswith(name))

    def open(self, name):
        """Any changes are discarded."""
        self.open_card("ctrl+o")
        self.app.type_over(name)

        def is_open():
            self.app.keys("d", frames=2) if self.app.covered() else self.app.settle(2)
            title = name if name.endswith(".alv") else name.rpartition(".")[0]
            return self.app.title() == title and not self.app.covered()

        self.app.wait_until(f"{name} opens", is_open)
        self.opened += 1

    def open_any(self, dice):
        kind = dice.choice(["save", "save", "scene", "scene", "picture", "other"])
        saves = sorted(path.name for path in self.app.folder.glob("[0-9]*.alv"))
        if kind in ("save", "scene"):
            self.open(dice.choice(saves if kind == "save" and saves else ["block.toml", "jet.toml", "wedge.obj"]))
            return
        self.open_card("ctrl+o")
        self.app.type_over("ring.png" if kind == "picture" else dice.choice(["slime.toml", "broken.toml", "broken.alv"]))
        if kind == "picture":
            self.app.wait_until("the picture is offered", self.app.covered)
            self.app.click(self.app.size[0] // 2 + dice.randint(30, 370), self.app.size[1] // 2 + dice.randint(-150, 120))
            self.app.keys(dice.choice(["Return", "h"]), frames=3)
            self.app.keys("d", frames=3)
        self.app.settle(5)
        self.app.close_card()

    def film(self, dice):
        self.app.keys("F9")
        self.stroke(dice)
        dice.choice([self.resize, self.switch_world, self.keys])(dice)
        self.app.keys("F9")
