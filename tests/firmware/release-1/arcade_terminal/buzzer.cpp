#include "buzzer.h"

#include "link.h"

namespace buzzer {
namespace {

const uint8_t PIN = 9;  // Timer1's output, OC1A
const uint8_t BUFFER = 64, HEAD_SIZE = 5, NOTE_SIZE = 4;

struct Note {
  uint16_t hz, ms;
};

Note notes[BUFFER];
uint8_t number;
uint16_t length, have, next;
bool playing;
uint32_t noteEnd;

// The timer toggles the pin by itself. tone() needs an interrupt for each edge, and its 8 bits put some
// pitches out by more than 1%.
void sound(uint16_t hz) {
  TCCR1B = 0;
  TCCR1A = hz ? _BV(COM1A0) : 0;
  if (!hz) return;
  TCNT1 = 0;
  OCR1A = (F_CPU / 8 / 2 + hz / 2) / hz - 1;
  TCCR1B = _BV(WGM12) | _BV(CS11);
}

void stop() {
  sound(0);
  playing = false;
}

Note readNote(const uint8_t *bytes) { return {link::read16(bytes), link::read16(bytes + 2)}; }

bool playable(Note note) {
  return (note.hz == 0 || (note.hz >= 31 && note.hz <= 8000)) && note.ms >= 1 && note.ms <= 10000;
}

}  // namespace

void begin() {
  stop();
  pinMode(PIN, OUTPUT);
}

bool take(const uint8_t *fields, uint8_t size) {
  if (size < HEAD_SIZE || (size - HEAD_SIZE) % NOTE_SIZE) return false;
  const uint8_t tune = fields[0], count = (size - HEAD_SIZE) / NOTE_SIZE;
  const uint16_t total = link::read16(fields + 1), first = link::read16(fields + 3);
  const uint8_t *bytes = fields + HEAD_SIZE;
  if (tune == 0 || first > total || count > total - first) return false;
  for (uint8_t i = 0; i < count; i++) {
    if (!playable(readNote(bytes + i * NOTE_SIZE))) return false;
  }

  const uint16_t end = first + count;
  if (tune != number) {
    if (first != 0) return false;
    stop();
    number = tune;
    length = total;
    have = next = 0;
  } else if (total != length || first > have || (end > have && end - next > BUFFER)) {
    return false;
  }
  for (; have < end; have++) notes[have % BUFFER] = readNote(bytes + (have - first) * NOTE_SIZE);
  return true;
}

void keepTime() {
  const uint32_t now = micros();
  if (!playing) {
    // With notes in hand, a lost message is sent again before it is missed.
    if (next == have || (have < length && have - next < BUFFER / 2)) return;
    playing = true;
    noteEnd = now;
  }
  if (int32_t(now - noteEnd) < 0) return;
  if (next == have) return stop();
  const Note note = notes[next++ % BUFFER];
  sound(note.hz);
  noteEnd += note.ms * 1000UL;  // from when it was due, so that lateness does not add up
}

uint8_t tune() { return number; }
uint16_t received() { return have; }
uint16_t begun() { return next; }

}  // namespace buzzer
