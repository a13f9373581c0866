"""A transistor drives it, since a magnetic buzzer draws far more than a pin can give."""

from arcade.drivers.buzzer import BuzzerKeys
from arcade.drivers.pwm import boot_line
from arcade.kit.circuit import Circuit, Component, From, Leg, Passive


def circuits(keys: BuzzerKeys) -> list[Circuit]:
    assert keys.pin
    boot = [boot_line(keys.pin)]
    if not keys.pin.active_high:
        legs = [Leg("I/O", keys.pin), Leg("VCC", "3V3"), Leg("GND", "GND")]
        note = "Never give it 5 V: the pin's 3.3 V could not switch its transistor off."
        module = Component("Passive buzzer", legs, "module, on when low")
        caution = "A buzzer that is on when its pin is low draws current until the arcade starts."
        return [Circuit("Buzzer", [module], notes=[note], cautions=[caution], boot=boot)]
    transistor = [Leg("base", keys.pin, Passive("resistor", "1 kΩ")), Leg("emitter", "GND")]
    buzzer = [
        Leg("+", "5V", Passive("resistor", "47 Ω"), across=Passive("diode", "1N4148")),
        Leg("-", From("collector")),
    ]
    components = [Component("BC337", transistor, "NPN"), Component("Passive buzzer", buzzer, "magnetic")]
    note = "A piezo disc needs none of this: put it between the pin and GND, through 470 Ω."
    return [Circuit("Buzzer", components, notes=[note], boot=boot)]
