"""A chain of 74HCT595s, or a module. The legs' numbers are from the 74HC595's datasheet."""

from arcade.drivers.digits import DigitKeys
from arcade.drivers.max7219_wiring import max7219_circuit
from arcade.kit.circuit import LED_OHMS, Circuit, Component, From, Leg, Passive, level_shifter
from arcade.kit.header import active_at_power_on

# Bit 7 is sent last, so it stops at QA.
OUTPUTS = ("QA (15)", "QB (1)", "QC (2)", "QD (3)", "QE (4)", "QF (5)", "QG (6)", "QH (7)")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
RESISTOR = Passive("resistor", "560 Ω")  # for 5 V
RUBBISH = "the digits may show rubbish until the arcade starts."
FIGURE = """<path d="M-7-49h34M35-42v35M35 7v35M-7 49h34M-15 7v35M-15-42v35M-7 0h34M52 49h.1" \
stroke="#ff6b6b" stroke-width="9"/><g fill="#fff" font-size="12">\
<text x="6 47 47 6 -34 -34 6" y="-60 -20 29 70 29 -20 -12">abcdefg</text><text x="45" y="70">dp</text></g>"""


def circuits(keys: DigitKeys) -> list[Circuit]:
    return [
        {"74hc595": _chain, "tm1637": _tm1637, "max7219": _max7219, "ht16k33": _ht16k33}[keys.model](keys)
    ]


def _max7219(keys: DigitKeys) -> Circuit:
    assert keys.clock and keys.data and keys.latch
    return max7219_circuit("Digits", f"{keys.count} digits", keys.data, keys.clock, keys.latch, chips=1)


def _ht16k33(keys: DigitKeys) -> Circuit:
    legs = [Leg("SDA", From("HV1")), Leg("SCL", From("HV2")), Leg("VCC", "5V"), Leg("GND", "GND")]
    module = Component("HT16K33", legs, f"{keys.count} digits")
    return Circuit("Digits", [level_shifter(Leg("HV", "5V")), module])


def _tm1637(keys: DigitKeys) -> Circuit:
    assert keys.clock and keys.data
    legs = [Leg("CLK", keys.clock), Leg("DIO", keys.data), Leg("VCC", "3V3"), Leg("GND", "GND")]
    note = "Never give it 5 V: it pulls the Pi's pins up to its supply."
    return Circuit("Digits", [Component("TM1637", legs)], notes=[note])


def _chain(keys: DigitKeys) -> Circuit:
    assert keys.clock and keys.data and keys.latch
    chip = [
        Leg("SER (14)", keys.data, note="first chip only"),
        Leg("SRCLK (11)", keys.clock, note="every chip"),
        Leg("RCLK (12)", keys.latch, note="every chip"),
        Leg("/OE (13)", keys.enable or "GND", note="every chip"),
        Leg("/SRCLR (10)", "5V"),
        Leg("VCC (16)", "5V", across=Passive("capacitor", "100 nF")),
        Leg("GND (8)", "GND"),
    ]
    segments = zip(keys.segments.split(), OUTPUTS, strict=True)
    digit = [Leg(segment, From(output), RESISTOR) for segment, output in segments]
    digit.append(Leg("common anode", "5V") if keys.active == "low" else Leg("common cathode", "GND"))
    leftmost = ORDINALS[keys.places()[0]]
    notes = [
        f"This is one of {keys.count} stages. The {leftmost} has the leftmost digit, and each QH' (9) "
        "feeds the next SER.",
        f"Or use 74HC595s, with 3V3 throughout and {LED_OHMS} Ω.",
    ]
    cautions = []
    if not keys.enable:
        cautions.append(f"With /OE tied to GND, {RUBBISH}")
    elif why := active_at_power_on(keys.enable):
        cautions.append(f"{why}, so {RUBBISH}")
    components = [Component("74HCT595", chip), Component("Digit", digit, figure=FIGURE)]
    return Circuit("Digits", components, notes=notes, cautions=cautions)
