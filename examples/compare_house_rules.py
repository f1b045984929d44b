"""What do two house rules do to whistle? Simulate them, and plot their fairness and length."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import attrs
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import piggyrules as pr
from piggyrules import bots

STANDARD = pr.builtin_variant("whistle")
VARIANTS = [
    attrs.evolve(STANDARD, name="standard rules"),
    attrs.evolve(STANDARD, name="one card a turn", max_cards_per_turn=1),
    attrs.evolve(STANDARD, name="cards 2 to 7", cards=range(2, 8)),
]


def plot(reports: dict[str, bots.Report]) -> Figure:
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    fairness, length = figure.subplots(1, 2, sharey=True)
    for row, report in enumerate(reports.values()):
        rate, (low, high) = report.win_rates[0], report.intervals[0]
        fairness.errorbar(rate, row, xerr=[[rate - low], [high - rate]], fmt="o", color="C0")
        tallest = max(report.lengths.values())
        heights = [-0.7 * games / tallest for games in report.lengths.values()]
        length.bar(list(report.lengths), heights, width=1, bottom=row + 0.35, color="C0")
    fairness.axvline(0.5, color="gray", linestyle=":")
    fairness.locator_params("x", nbins=5, steps=[1, 2, 5, 10])
    fairness.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    fairness.set_yticks(range(len(reports)), list(reports))
    fairness.invert_yaxis()
    fairness.set_xlabel("Games won by the first player, with 95% interval")
    length.set_xlabel("Moves a game")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each rule")
    parser.add_argument("--out", default="house_rules.png", help="where to save the plot")
    args = parser.parse_args()
    reports = {}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for variant in VARIANTS:
            report = reports[variant.name] = bots.simulate(
                variant, ["smart", "smart"], games=args.games, seed=1, executor=pool, progress=True
            )
            outcome = f"{report.win_rates[0]:.1%} of games, in {report.mean_length:.0f} moves"
            print(f"{variant.name}: the first player wins {outcome}")
    plot(reports).savefig(args.out)
    print(f"The plot is in {args.out}.")


if __name__ == "__main__":
    main()
