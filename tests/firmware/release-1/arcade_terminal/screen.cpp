#include "screen.h"

#include "font.h"
#include "link.h"
#include "tft.h"

namespace screen {
namespace {

const uint8_t HEAD_SIZE = 3, MAX_TEXT = 26, GLYPH_WIDTH = 5, GLYPH_HEIGHT = 8;

// Laid out as in a Line message, and padded with zeros.
struct Line {
  uint8_t top, height, style;
  char text[MAX_TEXT];

  bool shaded() const { return style & 0x80; }
  uint8_t scale() const { return style >> 4 & 7; }
  uint8_t ink() const { return style & 15; }
  bool covers(uint8_t y) const { return y >= top && y < top + height; }
  int16_t width(uint8_t letters) const { return letters ? ((GLYPH_WIDTH + 1) * letters - 1) * scale() : 0; }
};

// White, red, green, blue, yellow, grey.
const uint16_t INKS[] = {0xFFFF, 0xF9E7, 0x370B, 0x3C7F, 0xFEA4, 0xB5F9};
const uint16_t BLACK = 0x0000, SHADE = 0x1929;
const Line WAITING[] PROGMEM = {{32, 48, 0x44, "ARCADE"}, {112, 16, 0x95, "Waiting for the Pi"}};

Line staged[SLOTS], shown[SLOTS];
uint32_t shownChecksum;
bool heardFromPi, lit;
uint8_t stale[tft::HEIGHT / 8];  // a bit for each row of pixels
uint8_t staleRows, cursor;

void markStale(uint8_t top, uint8_t height) {
  for (uint8_t y = top; y < top + height; y++) {
    if (bitRead(stale[y / 8], y % 8)) continue;
    bitSet(stale[y / 8], y % 8);
    staleRows++;
  }
}

// zlib's, a nibble at a time, because the next note has to wait for it.
uint32_t crc32(const uint8_t *bytes, uint16_t size) {
  static const uint32_t TABLE[16] PROGMEM = {
      0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4, 0x4DB26158, 0x5005713C,
      0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C, 0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C};
  uint32_t crc = 0xFFFFFFFF;
  while (size--) {
    crc ^= *bytes++;
    crc = crc >> 4 ^ pgm_read_dword(&TABLE[crc & 15]);
    crc = crc >> 4 ^ pgm_read_dword(&TABLE[crc & 15]);
  }
  return ~crc;
}

bool drawable(const Line &line, uint8_t letters) {
  for (uint8_t i = 0; i < letters; i++) {
    if (line.text[i] < ' ' || line.text[i] > '~') return false;
  }
  return line.scale() > 0 && line.ink() < sizeof INKS / sizeof *INKS &&
         GLYPH_HEIGHT * line.scale() <= line.height && line.top + line.height <= tft::HEIGHT &&
         line.width(letters) <= tft::WIDTH;
}

void drawThrough(const Line &line, uint8_t y) {
  const uint16_t paper = line.shaded() ? SHADE : BLACK, ink = INKS[line.ink()];
  const uint8_t scale = line.scale(), letters = strnlen(line.text, MAX_TEXT);
  const uint8_t textTop = line.top + (line.height - GLYPH_HEIGHT * scale + 1) / 2;
  if (y < textTop || y >= textTop + GLYPH_HEIGHT * scale) return tft::run(paper, tft::WIDTH);

  const uint8_t mask = 1 << (y - textTop) / scale, margins = tft::WIDTH - line.width(letters);
  tft::run(paper, margins / 2);
  for (uint8_t i = 0; i < letters; i++) {
    if (i) tft::run(paper, scale);
    const uint8_t *glyph = FONT[line.text[i] - ' '];
    for (uint8_t x = 0; x < GLYPH_WIDTH; x++) tft::run(pgm_read_byte(glyph + x) & mask ? ink : paper, scale);
  }
  tft::run(paper, margins - margins / 2);
}

}  // namespace

void begin() {
  memcpy_P(shown, WAITING, sizeof WAITING);
  markStale(0, tft::HEIGHT);
}

bool stage(uint8_t slot, const uint8_t *fields, uint8_t size) {
  Line line = {};
  if (size > sizeof line) return false;
  memcpy(&line, fields, size);
  if (size && (size < HEAD_SIZE || !drawable(line, size - HEAD_SIZE))) return false;
  staged[slot] = line;
  return true;
}

bool show(const uint8_t *fields, uint8_t size) {
  if (size != sizeof shownChecksum) return false;
  const uint32_t wanted = link::read32(fields);
  if (wanted != crc32(reinterpret_cast<const uint8_t *>(staged), sizeof staged)) return false;
  for (uint8_t slot = 0; slot < SLOTS; slot++) {
    if (memcmp(&shown[slot], &staged[slot], sizeof(Line)) == 0) continue;
    markStale(shown[slot].top, shown[slot].height);
    markStale(staged[slot].top, staged[slot].height);
    shown[slot] = staged[slot];
  }
  shownChecksum = wanted;
  heardFromPi = true;
  return true;
}

bool drawRow() {
  if (!staleRows) {
    if (!lit) tft::turnOn();
    lit = true;
    cursor = 0;
    return false;
  }
  // It carries on from the last row, so that a busy line at the top cannot starve those below.
  while (!bitRead(stale[cursor / 8], cursor % 8)) cursor = (cursor + 1) % tft::HEIGHT;
  const uint8_t y = cursor;
  cursor = (cursor + 1) % tft::HEIGHT;
  bitClear(stale[y / 8], y % 8);
  staleRows--;

  tft::startRow(y);
  for (uint8_t slot = SLOTS; slot--;) {
    if (!shown[slot].covers(y)) continue;
    drawThrough(shown[slot], y);
    return true;
  }
  tft::run(BLACK, tft::WIDTH);
  return true;
}

bool waiting() { return !heardFromPi; }
uint32_t checksum() { return shownChecksum; }

}  // namespace screen
