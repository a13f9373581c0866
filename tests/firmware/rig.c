// An Uno in simavr, with the Pi's end of the I2C bus and probes on the TFT's, buzzer's and coils' pins.
// simavr's TWI slave delivers nothing and its SPI takes 100 us a byte, so both units are played here,
// at their registers, as the ATmega328P's datasheet describes them.

#include <avr_ioport.h>
#include <avr_timer.h>
#include <sim_avr.h>
#include <sim_core.h>
#include <sim_elf.h>
#include <stdlib.h>
#include <string.h>

enum { DDRB = 0x24, PORTB, PORTC = 0x28, PORTD = 0x2B, SPCR = 0x4C, SPSR, SPDR, TCCR1A = 0x80, TWSR = 0xB9, TWAR, TWDR, TWCR };
enum { DC = 1 << 0, OC1A = 1 << 1, CS = 1 << 2, TOGGLE_OC1A = 0x40 };
enum { SPIF = 0x80, SPI_MODE_0_MASTER = 0x50, TWINT = 0x80, TWEA = 0x40, TWEN = 4 };
enum { TWI_VECTOR = 24, RAM = 0x100, HZ = 16000000, PAINT = 0xA5 };
enum { COMMAND, DATA, RESET_PIN, BUZZER, COILS };
enum { OK, NO_ANSWER, STUCK };

typedef void (*listener_t)(int kind, int value, const uint8_t *data);

typedef struct {
    avr_t *avr;
    avr_int_vector_t *twi;
    listener_t listener;
    int byte_cycles, stretching, stuck, pending, coils;
    uint64_t longest_stretch;
    uint8_t data[1024];
} rig_t;

static void flush(rig_t *rig) {
    if (rig->pending) rig->listener(DATA, rig->pending, rig->data);
    rig->pending = 0;
}

static avr_cycle_count_t spi_done(avr_t *avr, avr_cycle_count_t when, void *rig) {
    avr->data[SPSR] |= SPIF;
    return 0;
}

static void spi_write(avr_t *avr, avr_io_addr_t address, uint8_t byte, void *param) {
    static const int DIVIDERS[] = {4, 16, 64, 128};
    rig_t *rig = param;
    avr->data[SPSR] &= ~SPIF;
    avr_cycle_timer_register(avr, 8 * DIVIDERS[avr->data[SPCR] & 3] >> (avr->data[SPSR] & 1), spi_done, rig);
    if ((avr->data[SPCR] & 0x7C) != SPI_MODE_0_MASTER || avr->data[PORTB] & CS) return;
    if (avr->data[PORTB] & DC) {
        rig->data[rig->pending++] = byte;
        if (rig->pending == sizeof rig->data) flush(rig);
    } else {
        flush(rig);
        rig->listener(COMMAND, byte, NULL);
    }
}

static void twcr_write(avr_t *avr, avr_io_addr_t address, uint8_t value, void *param) {
    rig_t *rig = param;
    if (value & TWINT) rig->stretching = 0;
    avr->data[TWCR] = (value & ~TWINT) | (rig->stretching ? TWINT : 0);
}

static void reset_pin(avr_irq_t *irq, uint32_t level, void *rig) {
    flush(rig);
    ((rig_t *)rig)->listener(RESET_PIN, level & 1, NULL);
}

// Taken at the timer, because simavr lets a write to PORTB undo a toggle, which the chip does not.
static void compare_match(avr_irq_t *irq, uint32_t level, void *param) {
    rig_t *rig = param;
    if (rig->avr->data[DDRB] & OC1A && (rig->avr->data[TCCR1A] & 0xC0) == TOGGLE_OC1A)
        rig->listener(BUZZER, 0, NULL);
}

static void no_sleep(avr_t *avr, avr_cycle_count_t cycles) {}
static avr_cycle_count_t wake(avr_t *avr, avr_cycle_count_t when, void *rig) { return 0; }
static void quiet(avr_t *avr, const int level, const char *format, va_list arguments) {}

// A bit for each of Arduino's pin numbers. A pull-up counts as on, since it too could open a MOSFET.
static void watch_coils(rig_t *rig) {
    int coils = (rig->avr->data[PORTD] & 0x7F) | (rig->avr->data[PORTC] & 0x0F) << 14;
    if (coils != rig->coils) rig->listener(COILS, rig->coils = coils, NULL);
}

static void step(rig_t *rig) {
    int state = avr_run(rig->avr);
    watch_coils(rig);
    if (state == cpu_Done || state == cpu_Crashed) rig->stuck = 1;
}

static void take_over(rig_t *rig, int address, avr_io_write_t write) {
    int io = AVR_DATA_TO_IO(address);
    rig->avr->io[io].r.c = NULL;
    rig->avr->io[io].w.c = write;
    rig->avr->io[io].w.param = rig;
}

void rig_reset(rig_t *rig) {
    flush(rig);
    avr_reset(rig->avr);
    memset(rig->avr->data + RAM, PAINT, rig->avr->ramend + 1 - RAM);
    rig->stretching = 0;
}

// Sends the sketch into an endless loop, in a word of the flash that it does not use.
void rig_hang(rig_t *rig, int interrupts) {
    avr_t *avr = rig->avr;
    avr->pc = avr->flashend - 1;
    memcpy(avr->flash + avr->pc, "\xFF\xCF", 2);
    avr_sreg_set(avr, S_I, interrupts);
    avr->state = cpu_Running;
}

rig_t *rig_open(const char *elf, int bus_hz, listener_t listener) {
    elf_firmware_t firmware = {0};
    avr_global_logger_set(quiet);
    if (elf_read_firmware(elf, &firmware)) return NULL;
    rig_t *rig = calloc(1, sizeof *rig);
    avr_t *avr = rig->avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    firmware.frequency = HZ;
    avr_load_firmware(avr, &firmware);
    avr->sleep = no_sleep;
    rig->listener = listener;
    rig->byte_cycles = 9 * HZ / bus_hz;
    for (int i = 0; i < avr->interrupts.vector_count; i++)
        if (avr->interrupts.vector[i]->vector == TWI_VECTOR) rig->twi = avr->interrupts.vector[i];
    take_over(rig, SPDR, spi_write);
    take_over(rig, TWCR, twcr_write);
    take_over(rig, TWDR, NULL);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), 7), reset_pin, rig);
    avr_irq_t *match = avr_io_getirq(avr, AVR_IOCTL_TIMER_GETIRQ('1'), TIMER_IRQ_OUT_COMP);
    match->flags &= ~IRQ_FLAG_FILTERED;
    avr_irq_register_notify(match, compare_match, rig);
    rig_reset(rig);
    return rig;
}

int rig_run(rig_t *rig, uint64_t cycles) {
    uint64_t end = rig->avr->cycle + cycles;
    avr_cycle_timer_register(rig->avr, cycles, wake, rig);  // or a sleeping core would skip past the end
    while (rig->avr->cycle < end && !rig->stuck) step(rig);
    flush(rig);
    return rig->stuck ? STUCK : OK;
}

// The slave holds the clock low until its firmware has dealt with the event.
static void event(rig_t *rig, uint8_t status) {
    avr_t *avr = rig->avr;
    uint64_t start = avr->cycle;
    avr->data[TWSR] = status | (avr->data[TWSR] & 3);
    rig->stretching = 1;
    avr_raise_interrupt(avr, rig->twi);
    while (rig->stretching && !rig->stuck) {
        step(rig);
        if (avr->cycle - start > HZ / 100) rig->stuck = 1;
    }
    if (avr->cycle - start > rig->longest_stretch) rig->longest_stretch = avr->cycle - start;
}

// Takes a byte's time, and returns whether the slave is then acknowledging.
static int clock_byte(rig_t *rig) {
    rig_run(rig, rig->byte_cycles);
    return (rig->avr->data[TWCR] & (TWEN | TWEA)) == (TWEN | TWEA);
}

static int addressed(rig_t *rig, int address) {
    return clock_byte(rig) && rig->avr->data[TWAR] >> 1 == address;
}

static int outcome(rig_t *rig, int result) { return rig->stuck ? STUCK : result; }

int rig_write(rig_t *rig, int address, const uint8_t *data, int size) {
    if (!addressed(rig, address)) return outcome(rig, NO_ANSWER);
    event(rig, 0x60);
    for (int i = 0; i < size; i++) {
        int acknowledged = clock_byte(rig);
        rig->avr->data[TWDR] = data[i];
        event(rig, acknowledged ? 0x80 : 0x88);
        if (!acknowledged) return outcome(rig, NO_ANSWER);  // no longer addressed, so it sees no stop
    }
    event(rig, 0xA0);
    return outcome(rig, OK);
}

int rig_read(rig_t *rig, int address, uint8_t *data, int size) {
    if (!addressed(rig, address)) return outcome(rig, NO_ANSWER);
    memset(data, 0xFF, size);
    event(rig, 0xA8);
    for (int i = 0; i < size; i++) {
        data[i] = rig->avr->data[TWDR];
        int more = clock_byte(rig);
        event(rig, i == size - 1 ? 0xC0 : more ? 0xB8 : 0xC8);
        if (!more) break;
    }
    return outcome(rig, OK);
}

// The longest stretch of RAM that nothing has written since the reset: what the stack left of the gap.
int rig_free_ram(rig_t *rig) {
    int longest = 0, run = 0;
    for (int address = RAM; address <= rig->avr->ramend; address++) {
        run = rig->avr->data[address] == PAINT ? run + 1 : 0;
        if (run > longest) longest = run;
    }
    return longest;
}

uint64_t rig_cycle(rig_t *rig) { return rig->avr->cycle; }
uint64_t rig_longest_stretch(rig_t *rig) { return rig->longest_stretch; }
