#include "screen.h"

#include "tft.h"
#include "waiting.h"

namespace screen {
namespace {

const uint8_t ROW_BYTES = tft::WIDTH / 8, TALLEST_BAND = 3;

// The fields of the two messages.
struct Band {
  uint8_t ticket, top, style, split, bits[ROW_BYTES];

  bool shaded() const { return style & 0x80; }
  uint8_t height() const { return style >> 4 & 7; }
  uint8_t ink() const { return style & 15; }
};
struct Blank {
  uint8_t ticket, top, height;
};

// White, red, green, blue, yellow, grey.
const uint16_t INKS[] = {0xFFFF, 0xF9E7, 0x370B, 0x3C7F, 0xFEA4, 0xB5F9};
const uint16_t WHITE = 0xFFFF, BLACK = 0x0000, SHADE = 0x1929;

void (*keepTime)();  // null until the panel is awake
uint32_t takenChecksum;
bool heardFromPi, lit;
uint8_t stale[tft::HEIGHT / 8];  // a bit for each row that drawRow has still to draw
uint8_t staleRows;

void mark(uint8_t top, uint8_t height, bool isStale) {
  for (uint8_t y = top; y < top + height; y++) {
    staleRows += isStale - bitRead(stale[y / 8], y % 8);
    bitWrite(stale[y / 8], y % 8, isStale);
  }
}

// zlib's, a nibble at a time, because the next note has to wait for it.
uint32_t crc32(uint32_t crc, const uint8_t *bytes, uint8_t size) {
  static const uint32_t TABLE[16] PROGMEM = {
      0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4, 0x4DB26158, 0x5005713C,
      0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C, 0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C};
  crc = ~crc;
  while (size--) {
    crc ^= *bytes++;
    crc = crc >> 4 ^ pgm_read_dword(&TABLE[crc & 15]);
    crc = crc >> 4 ^ pgm_read_dword(&TABLE[crc & 15]);
  }
  return ~crc;
}

// Counts a message in, if it is the next one and its rows are on the screen.
bool take(const uint8_t *fields, uint8_t size, uint8_t top, uint8_t height) {
  const bool isNext = fields[0] == uint8_t(takenChecksum);
  if (!keepTime || !isNext || height == 0 || top + height > tft::HEIGHT) return false;
  takenChecksum = crc32(takenChecksum, fields, size);
  heardFromPi = true;
  return true;
}

void draw(const Band &band, uint8_t y) {
  const uint8_t *next = band.bits;
  uint16_t ink = WHITE, paper = BLACK;
  uint8_t bits = 0;
  tft::startRow(y);
  for (uint8_t x = 0; x < tft::WIDTH; x++, bits <<= 1) {
    if (x == band.split) ink = INKS[band.ink()], paper = band.shaded() ? SHADE : BLACK;
    if (x % 8 == 0) bits = *next++;
    tft::pixel(bits & 0x80 ? ink : paper);
  }
}

}  // namespace

void begin(void (*betweenRows)()) {
  keepTime = betweenRows;
  mark(0, tft::HEIGHT, true);
}

bool band(const uint8_t *fields, uint8_t size) {
  if (size != sizeof(Band)) return false;
  const Band &band = *reinterpret_cast<const Band *>(fields);
  if (band.height() > TALLEST_BAND || band.ink() >= sizeof INKS / sizeof *INKS) return false;
  if (band.split > tft::WIDTH || !take(fields, size, band.top, band.height())) return false;
  mark(band.top, band.height(), false);
  for (uint8_t y = band.top; y < band.top + band.height(); y++) {
    keepTime();
    draw(band, y);
  }
  return true;
}

// It only marks the rows, since drawing them all would take longer than the inbox takes to fill.
bool blank(const uint8_t *fields, uint8_t size) {
  if (size != sizeof(Blank)) return false;
  const Blank &blank = *reinterpret_cast<const Blank *>(fields);
  if (!take(fields, size, blank.top, blank.height)) return false;
  mark(blank.top, blank.height, true);
  return true;
}

bool drawRow() {
  if (!staleRows) {
    if (!lit) tft::turnOn();
    lit = true;
    return false;
  }
  uint8_t y = 0;
  while (!stale[y / 8]) y += 8;
  while (!bitRead(stale[y / 8], y % 8)) y++;
  mark(y, 1, false);

  Band row = {};
  if (!heardFromPi) memcpy_P(&row.style, WAITING_ROWS[pgm_read_byte(WAITING + y)], sizeof *WAITING_ROWS);
  draw(row, y);
  return true;
}

bool waiting() { return !heardFromPi; }
uint32_t checksum() { return takenChecksum; }

}  // namespace screen
