// As much of the ST7735 as it takes to fill rows of pixels.
#pragma once
#include <Arduino.h>

namespace tft {

const uint8_t WIDTH = 160, HEIGHT = 128;

struct Panel {
  bool upsideDown;
  uint8_t xOffset, yOffset;
  bool bgr;
};

// Leaves the display off, as its memory holds noise. `wait` must take at least `ms`.
void begin(const Panel &panel, void (*wait)(uint8_t ms));
void turnOn();

// A row is filled from the left, by runs of RGB565 that add up to WIDTH.
void startRow(uint8_t y);
void run(uint16_t colour, uint8_t pixels);

}  // namespace tft
