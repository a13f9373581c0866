// Plays a tune on pin 9 while its notes are still arriving.
#pragma once
#include <Arduino.h>

namespace buzzer {

void begin();

// Takes the fields of a Notes message. Returns false, having changed nothing, if they are not valid.
bool take(const uint8_t *fields, uint8_t size);

// Starts the next note if it is due.
void keepTime();

uint8_t tune();
uint16_t received();
uint16_t begun();

}  // namespace buzzer
