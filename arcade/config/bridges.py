"""The keys of the two home-automation bridges."""

from arcade.settings import Configurable, Setting


class Homey(Configurable):
    enabled = Setting(False)


class Mqtt(Configurable):
    enabled = Setting(False)
