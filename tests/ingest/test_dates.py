"""Dates and times, as people and spreadsheets write them."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

FORMS = [
    *("2026/04/13 2:30:00 PM GMT+9", "2026/04/13 2:30:00 pm GMT-3:30", "4/13/2026 2:30:00 PM EST"),
    *(
        "2026/04/13 2:30:00 午後 GMT+9",
        "2026年4月13日 午後2時30分",
        "2026/04/13 2:30:00 p. m. CEST",
    ),
    *("2026/04/13 2:30:00 nachm. MESZ", "April 13, 2026 at 2:30\u202fPM", "13/04/2026 14h30"),
]


def dates(read, *cells, config=""):
    packs = read("date;net_weight\n" + "".join(f"{cell};29,3\n" for cell in cells), config).packs
    return [str(stamp) for stamp in packs.sort_values("line")["measure_date"]]


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-04-03", "2026/4/3", "2026.04.03", "20260403", "46115", "２０２６／４／３"),
        *("2026年4月3日", "2026年4月3日(金)", "令和8年4月3日", "R8.4.3"),
        *("3 Apr 2026", "03-Apr-26", "Friday, April 3rd, 2026", "3. April 2026", "3 avril 2026"),
    ],
)
def test_spellings_that_settle_themselves(read, cell):
    assert dates(read, cell) == ["2026-04-03 00:00:00"]


@pytest.mark.parametrize(
    "cell", ["2026-04-13T14:30:00+09:00", "4/13/2026 2:30 PM", "13.04.2026 14:30", *FORMS]
)
def test_times(read, cell):
    assert dates(read, cell) == ["2026-04-13 14:30:00"]


def test_another_date_or_the_config_settles_the_order(read):
    assert dates(read, "03/04/2026", "13/04/2026")[0].startswith("2026-04-03")
    assert dates(read, "03/04/2026", "04/13/2026")[0].startswith("2026-03-04")
    assert dates(read, "03/04/2026", config="date_order: mdy")[0].startswith("2026-03-04")
    assert dates(read, "26/04/03", config="date_order: ymd")[0].startswith("2026-04-03")
    assert dates(read, "13.04.26", "14.04.26", "15.04.26")[0].startswith("2026-04-13")
    assert dates(read, "04/04/2026")[0].startswith("2026-04-04")


@given(
    st.dates(date(1990, 1, 1), date(2060, 1, 1)),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y"]),
)
def test_any_date_beside_one_that_settles_the_order(read, day, form):
    assert dates(read, day.strftime(form), date(2026, 1, 31).strftime(form))[0].startswith(str(day))


def test_order_is_date_then_natural_file_name_then_line_with_undated_last(read):
    files = {
        "w10.csv": "date,net_weight / ,25 / 2026-01-02,23 / 2026-01-01,21",
        "w2.csv": "date,net_weight / ,24 / 2026-01-02,22",
    }
    assert read(files).products[0].weights.tolist() == [21, 22, 23, 24, 25]


@pytest.mark.parametrize(
    "times",
    [
        *(["14:30", "9:05"], ["2:30 PM", "12:05 AM"], ["2 pm", "11 am"], ["14.30 Uhr", "9.05 Uhr"]),
        *(["1430", "0905"], ["0.604", "0.378"], ["午後2:30", "午前9:05"], ["14:30:02", "14:30:01"]),
    ],
)
@pytest.mark.parametrize("day", ["2026-04-03", ""])
def test_a_time_column_orders_the_packs(read, times, day):
    content = f"date;time;weight / {day};{times[0]};30 / {day};{times[1]};29"
    assert read(content).products[0].weights.tolist() == [29, 30]


def test_a_time_column_may_hold_the_date_too(read):
    content = "Time,weight / 2026-04-04 08:00,30 / 2026-04-03 09:00,29"
    assert read(content).products[0].lots.names == ["2026-04-03", "2026-04-04"]


def test_an_undated_log_may_run_past_midnight(read):
    rows = [f"{hour % 24}:00,{hour}" for hour in range(21, 27)]
    for log in (rows, rows[::-1]):
        assert read("\n".join(["time,weight", *log])).products[0].weights.tolist() == [
            *range(21, 27)
        ]
