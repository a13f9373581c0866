// Eight lines of text: staged one by one, shown all at once, and drawn a row of pixels at a time.
#pragma once
#include <Arduino.h>

namespace screen {

const uint8_t SLOTS = 8;

// Starts with the waiting screen.
void begin();

// These take a message's fields, and return false, having changed nothing, if they are not valid.
bool stage(uint8_t slot, const uint8_t *fields, uint8_t size);
bool show(const uint8_t *fields, uint8_t size);

// Draws one row that is out of date. Returns false if there was none.
bool drawRow();

bool waiting();
uint32_t checksum();

}  // namespace screen
