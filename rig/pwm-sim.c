// SPDX-License-Identifier: GPL-2.0 OR MIT
// A PWM chip under the name that `dtoverlay=pwm-gpio,gpio=13` gives one. It logs each state that it is given.
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/pwm.h>

static struct platform_device *device;
static struct pwm_chip *chip;

static int apply(struct pwm_chip *chip, struct pwm_device *pwm, const struct pwm_state *state)
{
	pr_info("pwm-sim: %d %llu %llu\n", state->enabled, state->period, state->duty_cycle);
	return 0;
}

static const struct pwm_ops ops = { .apply = apply };

static int __init begin(void)
{
	device = platform_device_register_simple("pwm_gpio@d", PLATFORM_DEVID_NONE, NULL, 0);
	if (IS_ERR(device))
		return PTR_ERR(device);
	chip = pwmchip_alloc(&device->dev, 1, 0);
	if (IS_ERR(chip))
		return PTR_ERR(chip);
	chip->ops = &ops;
	return pwmchip_add(chip);
}

module_init(begin);
MODULE_LICENSE("GPL");
