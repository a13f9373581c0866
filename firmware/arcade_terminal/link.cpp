#include "link.h"

#include <Wire.h>
#include <util/atomic.h>
#include <util/crc16.h>

namespace link {
namespace {

const uint8_t STATUS_COMMAND = 0x00, STATUS_SIZE = 15, CRC_SIZE = 2;
const uint8_t TICKET_COMMAND = 0x50, TICKET_SIZE = 10;
const uint8_t INBOX_SIZE = 16;  // a power of two, as the counters wrap

struct Message {
  uint8_t size;
  uint8_t bytes[BUFFER_LENGTH];
};

Message inbox[INBOX_SIZE];
volatile uint8_t arrived, taken;  // the interrupt writes one and the loop the other
volatile uint16_t overflowed;
uint16_t refused;
uint8_t answer[STATUS_SIZE], ticketAnswer[TICKET_SIZE];
bool wantsTicket;  // for the interrupt alone

uint16_t crc(const uint8_t *bytes, uint8_t size) {
  uint16_t value = 0xFFFF;
  while (size--) value = _crc_xmodem_update(value, *bytes++);
  return ~value;
}

uint8_t *write16(uint8_t *to, uint16_t value) {
  *to++ = value >> 8;
  *to++ = value;
  return to;
}

uint8_t *write32(uint8_t *to, uint32_t value) { return write16(write16(to, value >> 16), value); }

void onReceive(int size) {
  wantsTicket = size == 1 && Wire.peek() == TICKET_COMMAND;
  if (size == 0 || wantsTicket || (size == 1 && Wire.peek() == STATUS_COMMAND)) {
    // A scan of the bus, or the start of a read.
  } else if (uint8_t(arrived - taken) == INBOX_SIZE) {
    overflowed++;
  } else {
    Message &message = inbox[arrived % INBOX_SIZE];
    message.size = size;
    for (uint8_t i = 0; i < size; i++) message.bytes[i] = Wire.read();
    arrived++;
  }
  while (Wire.available()) Wire.read();  // with one byte unread, Wire never calls again
}

void onRequest() {
  Wire.write(wantsTicket ? ticketAnswer : answer, wantsTicket ? TICKET_SIZE : STATUS_SIZE);
  wantsTicket = false;
}

// After refusing a write that overran its buffer, Wire leaves the acknowledge bit off for good.
// TWINT is written as 0, so a transfer that is under way is not moved on.
void keepListening() {
  if ((TWCR & (_BV(TWEN) | _BV(TWEA))) == _BV(TWEN)) TWCR = _BV(TWEN) | _BV(TWIE) | _BV(TWEA);
}

}  // namespace

void begin(uint8_t address) {
  Wire.onReceive(onReceive);
  Wire.onRequest(onRequest);
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { Wire.begin(address); }
}

bool receive(Handler handler) {
  keepListening();
  if (arrived == taken) return false;
  Message message;
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { message = inbox[taken++ % INBOX_SIZE]; }
  const uint8_t size = message.size - CRC_SIZE;
  const bool intact = message.size > CRC_SIZE && crc(message.bytes, size) == read16(message.bytes + size);
  if (!intact || !handler(message.bytes[0], message.bytes + 1, size - 1)) refused++;
  return true;
}

void publish(const Status &status) {
  uint16_t dropped;
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { dropped = refused + overflowed; }
  uint8_t next[STATUS_SIZE], *to = next;
  *to++ = status.version;
  *to++ = status.waiting;
  to = write32(to, status.checksum);
  *to++ = status.tune;
  to = write16(to, status.received);
  to = write16(to, status.begun);
  to = write16(to, dropped);
  write16(to, crc(next, STATUS_SIZE - CRC_SIZE));
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { memcpy(answer, next, STATUS_SIZE); }
}

void publishTicket(uint32_t ticket, uint32_t ms) {
  uint8_t next[TICKET_SIZE], *to = write32(write32(next, ticket), ms);
  write16(to, crc(next, TICKET_SIZE - CRC_SIZE));
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { memcpy(ticketAnswer, next, TICKET_SIZE); }
}

}  // namespace link
