from arcade.kit.circuit import Circuit, Component, Leg


def circuits(keys):
    legs = [Leg("SDA", "SDA"), Leg("SCL", "SCL"), Leg("GLOW", keys.light)]
    return [Circuit("Lamp gauge", [Component("Needle", legs)])]
