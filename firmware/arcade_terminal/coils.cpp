#include "coils.h"

#include <avr/eeprom.h>
#include <avr/wdt.h>
#include <util/atomic.h>

#include "link.h"

namespace coils {
namespace {

const uint8_t PINS[] = {2, 3, 4, 5, 6, A0, A1, A2, A3}, COUNT = sizeof PINS;
const uint8_t FIRE_SIZE = 14, TICKS_A_MS = 4;
const uint16_t LONGEST_MS = 250, LONGEST_CONTINUOUS_MS = 10000, SHORTEST_REST_MS = 50, IN_TIME_MS = 500;
const uint8_t MILLIS_ERROR = 2;  // millis() can be this far ahead, between two readings
uint16_t *const STARTS = nullptr;  // in the EEPROM

volatile uint16_t ticksLeft[COUNT];
uint32_t began[COUNT], busyFor[COUNT];
uint32_t next;

// Each start has tickets of its own, so that a message from before a reset cannot fire again after it.
void newTickets() {
  const uint16_t starts = eeprom_read_word(STARTS) + 1;
  eeprom_update_word(STARTS, starts);
  next = uint32_t(starts) << 16;
}

void pulse(uint8_t coil, uint16_t ms) {
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    ticksLeft[coil] = ms * TICKS_A_MS - 1;  // a tick short, so that a late interrupt cannot make it too long
    digitalWrite(PINS[coil], HIGH);
    if (!TIMSK2) TIFR2 = _BV(OCF2A);
    TIMSK2 = _BV(OCIE2A);
  }
}

}  // namespace

void begin() {
  MCUSR = 0;  // or the watchdog would stay on after its own reset
  wdt_disable();
  for (uint8_t pin : PINS) pinMode(pin, OUTPUT);
  newTickets();
  TCCR2A = _BV(WGM21);
  TCCR2B = _BV(CS21) | _BV(CS20);
  OCR2A = F_CPU / 32 / 1000 / TICKS_A_MS - 1;
  wdt_enable(WDTO_15MS);
}

void keepWatch() { wdt_reset(); }

bool fire(const uint8_t *fields, uint8_t size) {
  const uint32_t now = millis();
  if (size != FIRE_SIZE || link::read32(fields) != next) return false;
  if (link::read32(fields + 4) - now > IN_TIME_MS) return false;
  // It is spent even if it is refused, or a repeat could fire once the rest is over.
  if (uint16_t(++next) == 0) newTickets();

  const uint16_t ms = link::read16(fields + 10), rest = link::read16(fields + 12);
  if (ms == 0 || ms > (fields[9] == 1 ? LONGEST_CONTINUOUS_MS : LONGEST_MS) || rest < SHORTEST_REST_MS) return false;
  for (uint8_t coil = 0; coil < COUNT; coil++) {
    if (PINS[coil] != fields[8] || now - began[coil] < busyFor[coil]) continue;
    began[coil] = now;
    busyFor[coil] = uint32_t(ms) + rest + MILLIS_ERROR;
    pulse(coil, ms);
    return true;
  }
  return false;
}

uint32_t ticket() { return next; }

// It runs only while a pin is on.
ISR(TIMER2_COMPA_vect) {
  bool anyOn = false;
  for (uint8_t coil = 0; coil < COUNT; coil++) {
    if (!ticksLeft[coil]) continue;
    if (--ticksLeft[coil]) {
      anyOn = true;
    } else {
      digitalWrite(PINS[coil], LOW);
    }
  }
  if (!anyOn) TIMSK2 = 0;
}

}  // namespace coils
