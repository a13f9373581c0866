class Needle:
    angle = None

    def write(self, data):
        self.angle = data[0]

    def read(self, length):
        return bytes(length)

    def shown(self):
        return {"angle": self.angle}


def fit(keys, harness):
    return Needle()
