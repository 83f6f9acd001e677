"""Write the simulated sample that ships in data/raw/, to standard output."""

import numpy as np

# Lots, packs from each, the lightest weight, the typical excess over it, the sd between lots, and
# pieces in a pack.
PRODUCTS = {
    "demo-peanut": (12, 5, 28.8, 0.45, 0.15, 16),
    "demo-strawberry": (6, 5, 25.4, 0.6, 0.3, 14),
    "demo-bar": (3, 4, 48.9, 1.0, 0.5, 10),
}


def main() -> None:
    rng = np.random.default_rng(1)
    print("measure_date,product,lot,net_weight,ball_number,demo_prize,source")
    for name, (lots, packs, lightest, excess, lot_sd, pieces) in PRODUCTS.items():
        for lot in range(lots):
            day = np.datetime64("2026-01-05") + np.timedelta64(lot * 180 // lots, "D")
            # Like real boxes: a firm lower edge, and now and then a heavy one.
            for weight in rng.normal(lightest, lot_sd) + excess * rng.lognormal(0, 0.6, packs):
                count = pieces + rng.binomial(2, 0.3)
                prize = "yes" if rng.random() < 0.06 else "no"
                print(f"{day},{name},L{lot + 1},{weight:.2f},{count},{prize},simulated")


if __name__ == "__main__":
    main()
