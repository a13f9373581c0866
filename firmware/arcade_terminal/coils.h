// Pulses on pins 2 to 6 and A0 to A3. Timer2 ends each, and the watchdog does if the sketch hangs.
#pragma once
#include <Arduino.h>

namespace coils {

// Call it first. From then on, `keepWatch` must be called at least every 15 ms.
void begin();
void keepWatch();

// Takes the fields of a Fire message. Returns whether it began a pulse.
bool fire(const uint8_t *fields, uint8_t size);

// What the next Fire must carry.
uint32_t ticket();

}  // namespace coils
