# Builds the sketch with the Arduino core that Debian packages.

PORT := /dev/ttyACM0
ARDUINO_AVR := /usr/share/arduino/hardware/arduino/avr
SKETCH := firmware/arcade_terminal
FIRMWARE := build/firmware
ELF := $(FIRMWARE)/arcade_terminal.elf

AVR_DIRS := cores/arduino variants/standard libraries/SPI/src libraries/Wire/src libraries/Wire/src/utility
AVR_CORE := $(wildcard $(foreach dir,$(AVR_DIRS),$(ARDUINO_AVR)/$(dir)/*.c $(ARDUINO_AVR)/$(dir)/*.cpp))
AVR_FLAGS := -mmcu=atmega328p -DF_CPU=16000000L -DARDUINO=10819 -DARDUINO_AVR_UNO -DARDUINO_ARCH_AVR \
	-Os -ffunction-sections -fdata-sections $(AVR_DIRS:%=-I$(ARDUINO_AVR)/%)
AVR_CXX := avr-g++ $(AVR_FLAGS) -std=gnu++11 -fno-exceptions -fno-threadsafe-statics

.PHONY: firmware flash avr-tools

firmware: $(FIRMWARE)/arcade_terminal.hex ## Build the Arduino's firmware
	@avr-size $(ELF)

flash: $(FIRMWARE)/arcade_terminal.hex ## Upload it to an Uno on USB (PORT=/dev/ttyACM0)
	@command -v avrdude >/dev/null || { echo "Run: sudo apt install avrdude" >&2; exit 1; }
	@test -e $(PORT) || { echo "No $(PORT): connect the Uno by USB, or try PORT=/dev/ttyUSB0" >&2; exit 1; }
	avrdude -p atmega328p -c arduino -b 115200 -P $(PORT) -D -U flash:w:$<:i

avr-tools:
	@command -v avr-g++ >/dev/null && test -d $(ARDUINO_AVR) || \
		{ echo "Run: sudo apt install gcc-avr avr-libc arduino-core-avr" >&2; exit 1; }

$(FIRMWARE)/arcade_terminal.hex: $(ELF)
	avr-objcopy -O ihex -R .eeprom $< $@

$(ELF): $(wildcard $(SKETCH)/*) $(FIRMWARE)/core.a | avr-tools
	@$(AVR_CXX) -Wall -Wextra -Wl,--gc-sections -o $@ \
		-x c++ $(SKETCH)/*.ino $(SKETCH)/*.cpp -x none $(FIRMWARE)/core.a

$(FIRMWARE)/core.a: $(AVR_CORE:$(ARDUINO_AVR)/%=$(FIRMWARE)/core/%.o) | avr-tools
	@avr-ar rcs $@ $^

$(FIRMWARE)/core/%.c.o: $(ARDUINO_AVR)/%.c | avr-tools
	@mkdir -p $(@D)
	@avr-gcc $(AVR_FLAGS) -std=gnu11 -w -c -o $@ $<

# Debian 12's float.h hides DECIMAL_DIG from C++, and the core's String needs it.
$(FIRMWARE)/core/%.cpp.o: $(ARDUINO_AVR)/%.cpp | avr-tools
	@mkdir -p $(@D)
	@$(AVR_CXX) -DDECIMAL_DIG=__DECIMAL_DIG__ -fpermissive -w -c -o $@ $<
