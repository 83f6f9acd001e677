"""Write the simulated sample that ships in data/raw/, to standard output."""

import numpy as np

# Packs, the lightest weight, the typical excess over it, and pieces in a pack.
PRODUCTS = {
    "demo-peanut": (60, 28.8, 0.45, 16),
    "demo-strawberry": (30, 25.4, 0.6, 14),
    "demo-bar": (12, 48.9, 1.0, 10),
}


def main() -> None:
    rng = np.random.default_rng(1)
    print("measure_date,product,net_weight,ball_number,demo_prize,source")
    for name, (packs, lightest, excess, pieces) in PRODUCTS.items():
        # Like real boxes: a firm lower edge, and now and then a heavy one.
        weights = lightest + excess * rng.lognormal(0, 0.6, packs)
        for i, weight in enumerate(weights):
            day = np.datetime64("2026-01-05") + np.timedelta64(i * 180 // packs, "D")
            count = pieces + rng.binomial(2, 0.3)
            prize = "yes" if rng.random() < 0.06 else "no"
            print(f"{day},{name},{weight:.2f},{count},{prize},simulated")


if __name__ == "__main__":
    main()
