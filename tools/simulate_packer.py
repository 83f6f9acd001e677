"""Write the simulated log of examples/packer, to standard output."""

import numpy as np

LOTS, PACKS_A_HEAD = 36, 3
SETTING, LOT_SD, PACK_SD = 36.6, 0.3, 0.45  # grams, for a 35 g label
HEADS = {"1": 0.1, "2": 0.05, "3": -0.3, "4": 0.15}  # what each fills over the setting
LIGHT_LOT, LIGHT_MEAN = 17, 34.8  # as after a changeover that went wrong


def main() -> None:
    """Print the log as CSV."""
    rng = np.random.default_rng(1)
    print("date,lot,head,net_weight,source")
    for lot in range(1, LOTS + 1):
        day = np.busday_offset(np.datetime64("2026-03-02"), lot - 1)
        mean = LIGHT_MEAN if lot == LIGHT_LOT else rng.normal(SETTING, LOT_SD)
        for head, offset in HEADS.items():
            for weight in rng.normal(mean + offset, PACK_SD, PACKS_A_HEAD):
                print(f"{day},L{lot:02},{head},{weight:.2f},simulated")


if __name__ == "__main__":
    main()
