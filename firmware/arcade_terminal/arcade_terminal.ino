// The arcade's terminal: an Uno that takes pixels for its TFT, notes for its buzzer and pulses for its coils over I2C.
// docs/parts.md has the wiring, and firmware/README.md the protocol.

#include <Arduino.h>
#include <avr/sleep.h>

#include "buzzer.h"
#include "coils.h"
#include "link.h"
#include "screen.h"
#include "tft.h"

// Settings. Panels that look alike differ in these.
const bool UPSIDE_DOWN = false;  // turns the picture by 180 degrees
const uint8_t X_OFFSET = 0;      // 1 and 2 if two edges show a stripe of noise ("green tab")
const uint8_t Y_OFFSET = 0;
const bool BGR = false;          // true if red and blue are swapped
const uint8_t ADDRESS = 0x08;

const uint8_t PROTOCOL_VERSION = 2;
const uint8_t NOTES = 0x30, BAND = 0x40, BLANK = 0x41, FIRE = 0x51;

bool obey(uint8_t command, const uint8_t *fields, uint8_t size) {
  if (command == BAND) return screen::band(fields, size);
  if (command == BLANK) return screen::blank(fields, size);
  if (command == NOTES) return buzzer::take(fields, size);
  if (command == FIRE) return coils::fire(fields, size);
  return false;
}

// Returns whether there was a message.
bool serve() {
  coils::keepWatch();
  buzzer::keepTime();
  const bool served = link::receive(obey);
  link::publish({PROTOCOL_VERSION, screen::waiting(), screen::checksum(), buzzer::tune(), buzzer::received(),
                 buzzer::begun()});
  link::publishTicket(coils::ticket(), millis());
  return served;
}

void serveFor(uint8_t ms) {
  const uint32_t start = micros();
  while (micros() - start < ms * 1000UL) {
    if (!serve()) sleep_mode();
  }
}

void setup() {
  coils::begin();
  set_sleep_mode(SLEEP_MODE_IDLE);  // the bus wakes it, and so does the tick behind millis()
  buzzer::begin();
  serve();  // so that the first read finds a status
  link::begin(ADDRESS);
  tft::begin({UPSIDE_DOWN, X_OFFSET, Y_OFFSET, BGR}, serveFor);
  screen::begin(buzzer::keepTime);
}

// A pass takes one message or clears one row of pixels, so neither the bus nor a note waits for a picture.
void loop() {
  if (!serve() && !screen::drawRow()) sleep_mode();
}
