// The I2C slave: checked messages in, a status out.
#pragma once
#include <Arduino.h>

namespace link {

struct Status {
  uint8_t version;
  bool waiting;
  uint32_t checksum;
  uint8_t tune;
  uint16_t received, begun;
};

// Returns false to have the message counted as dropped.
using Handler = bool (*)(uint8_t command, const uint8_t *fields, uint8_t size);

void begin(uint8_t address);

// Takes the oldest message, and hands it on if its CRC is right. Returns false if there was none.
bool receive(Handler handler);

// Sets the answer to reads from now on.
void publish(const Status &status);

// And the answer to a read that follows the Ticket command.
void publishTicket(uint32_t ticket, uint32_t ms);

inline uint16_t read16(const uint8_t *bytes) { return uint16_t(bytes[0]) << 8 | bytes[1]; }
inline uint32_t read32(const uint8_t *bytes) { return uint32_t(read16(bytes)) << 16 | read16(bytes + 2); }

}  // namespace link
