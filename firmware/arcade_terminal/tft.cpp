#include "tft.h"

namespace tft {
namespace {

const uint8_t CS_PIN = 10, DC_PIN = 8, RESET_PIN = 7;

// The datasheet's names.
const uint8_t SLPOUT = 0x11, DISPON = 0x29, CASET = 0x2A, RASET = 0x2B, RAMWR = 0x2C;
const uint8_t MADCTL = 0x36, COLMOD = 0x3A;
const uint8_t MY = 0x80, MX = 0x40, MV = 0x20, BGR_ORDER = 0x08, RGB565 = 0x05;
const uint8_t SETTLE_MS = 120;  // after a reset, and again after leaving sleep

Panel fitted;

void command(uint8_t code) {
  digitalWrite(CS_PIN, HIGH);  // restarts the panel's bit count, so a glitch on the clock does not last
  digitalWrite(DC_PIN, LOW);
  digitalWrite(CS_PIN, LOW);
  SPI.transfer(code);
  digitalWrite(DC_PIN, HIGH);
}

void range(uint8_t code, uint8_t first, uint8_t last) {
  command(code);
  SPI.transfer16(first);
  SPI.transfer16(last);
}

}  // namespace

void begin(const Panel &panel, void (*wait)(uint8_t ms)) {
  fitted = panel;
  digitalWrite(CS_PIN, HIGH);
  pinMode(CS_PIN, OUTPUT);
  pinMode(DC_PIN, OUTPUT);
  SPI.begin();
  SPI.beginTransaction(SPISettings(8000000, MSBFIRST, SPI_MODE0));  // never ended: the panel is alone on it

  pinMode(RESET_PIN, OUTPUT);
  digitalWrite(RESET_PIN, LOW);
  wait(1);
  digitalWrite(RESET_PIN, HIGH);
  wait(SETTLE_MS);
  command(SLPOUT);
  wait(SETTLE_MS);
  command(COLMOD);
  SPI.transfer(RGB565);
  command(MADCTL);
  SPI.transfer(MV | (panel.upsideDown ? MX : MY) | (panel.bgr ? BGR_ORDER : 0));
}

void turnOn() { command(DISPON); }

void startRow(uint8_t y) {
  range(CASET, fitted.xOffset, fitted.xOffset + WIDTH - 1);
  range(RASET, fitted.yOffset + y, fitted.yOffset + y);
  command(RAMWR);
}

}  // namespace tft
