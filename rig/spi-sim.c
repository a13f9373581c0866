// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * An SPI controller with nothing behind it, so that the kernel's own spidev makes /dev/spidev0.0.
 * A transfer sleeps for as long as it would take, as one by DMA does. /proc/spi-sim gives each one once.
 */
#include <linux/hrtimer.h>
#include <linux/kfifo.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/proc_fs.h>
#include <linux/spi/spi.h>

struct record {
	u64 began; /* CLOCK_MONOTONIC */
	u32 hz, mode, length, kept; /* `kept` bytes of the data follow */
};

static unsigned int keep = UINT_MAX;
module_param(keep, uint, 0644);

static DEFINE_KFIFO(sent, u8, 1 << 18);
static struct platform_device *parent;

static int transfer_one(struct spi_controller *host, struct spi_device *spi, struct spi_transfer *t)
{
	struct record r = { ktime_get_ns(), t->speed_hz, spi->mode, t->len, t->tx_buf ? min(t->len, keep) : 0 };
	ktime_t end = r.began + div_u64(8ULL * NSEC_PER_SEC * t->len, t->speed_hz);

	if (kfifo_avail(&sent) >= sizeof(r) + r.kept) {
		kfifo_in(&sent, (u8 *)&r, sizeof(r));
		kfifo_in(&sent, (u8 *)t->tx_buf, r.kept);
	}
	set_current_state(TASK_UNINTERRUPTIBLE);
	schedule_hrtimeout(&end, HRTIMER_MODE_ABS);
	return 0;
}

static ssize_t read_sent(struct file *file, char __user *to, size_t size, loff_t *offset)
{
	unsigned int copied;

	return kfifo_to_user(&sent, to, size, &copied) ?: copied;
}

static const struct proc_ops ops = { .proc_read = read_sent };

static int __init start(void)
{
	/* spidev takes only the chips on its list. */
	struct spi_board_info chip = { .modalias = "dh2228fv", .max_speed_hz = 125000000 };
	struct spi_controller *host;

	parent = platform_device_register_simple("spi-sim", 0, NULL, 0);
	if (IS_ERR(parent) || !(host = spi_alloc_host(&parent->dev, 0)))
		return -ENOMEM;
	host->bus_num = 0;
	host->num_chipselect = 1;
	host->mode_bits = SPI_CPOL | SPI_CPHA;
	host->transfer_one = transfer_one;
	proc_create("spi-sim", 0400, NULL, &ops);
	return spi_register_controller(host) ?: spi_new_device(host, &chip) ? 0 : -ENODEV;
}

module_init(start);
MODULE_DESCRIPTION("An SPI controller that records what it is sent");
MODULE_LICENSE("Dual MIT/GPL");
