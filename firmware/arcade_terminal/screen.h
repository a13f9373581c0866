// The picture arrives in bands of pixels and goes straight to the panel, whose memory is the only copy.
#pragma once
#include <Arduino.h>

namespace screen {

// Starts with the waiting screen, once the panel is awake. `betweenRows` is called while a band is drawn.
void begin(void (*betweenRows)());

// These take a message's fields, and return false, having changed nothing, if they are not valid or not next.
bool band(const uint8_t *fields, uint8_t size);
bool blank(const uint8_t *fields, uint8_t size);

// Draws one row that is to be blank, or part of the waiting screen. Returns false if there was none.
bool drawRow();

bool waiting();
uint32_t checksum();

}  // namespace screen
