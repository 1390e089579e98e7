"""What people have stored: links and CSV files. Wording may change, but no link or figure."""

import pytest

from simcore.web.views.display import EXACT
from tests.pages.visit import FORMS, Visit

pytestmark = pytest.mark.slow

LCR, MARIO, BARON = "/left_center_right", "/mario_party", "/barons_wager"


def lasts(length):
    return f"lasts **{length}** on average. {EXACT}"


EXAMPLES = {
    "/": ["24.74 turns", "Double Dice", "3.4994 coins", "lose 0.0006 coins"],
    LCR: [lasts("24.74 turns"), "Median turns: 24 (exact)"],
    f"{LCR}?players=6&bills=3&die=boxed&seed=1": [lasts("66.65 turns")],
    f"{LCR}?unit=rolls&pace=30": [lasts("21.66 rolls"), "Mean minutes: 10.8 (exact)"],
    f"{LCR}?past=39": ["More than 39 turns: 2.38% (exact)"],
    f"{LCR}?past=200": ["More than 200 turns: <0.01% (exact)"],
    f"{LCR}?players=2&past=1": ["More than 1 turn: 0% (exact)"],
    f"{LCR}?tab=seats&final_roll=yes": ["Nobody can win"],
    f"{LCR}?players=7&exact=yes": [lasts("30.97 turns")],
    f"{LCR}?players=30&die=boxed&unit=rolls&games=100000": [
        "lasts **285.",
        "too much to solve",
    ],
    f"{LCR}?players=3&bills=2&die=custom&left=3&right=1&center=1&keep=1": [lasts("9.78 turns")],
    f"{LCR}?players=2&bills=1&max_dice=1&stakes=2,1": ["2 players with 3 bills between them"],
    f"{LCR}?tab=seats": ["Seat 6 is best", "Seat 6 wins: 19.76% (exact)"],
    f"{LCR}?tab=seats&players=4&die=boxed&final_roll=yes": ["rolls over: 21.5% (exact)"],
    f"{LCR}?tab=position&die=boxed&position=5,0,2,1&mover=3&pot=4": [
        "<td>2</td><td>0</td><td>20.3%</td><td>2.43</td>",
        "Turns to come: 25.0 (exact)",
    ],
    f"{LCR}?tab=position&position=0,0,4": ["The game is over:** seat 3"],
    f"{LCR}?tab=position&die=boxed&score=n5.1.2.1p3m2-c-&names=Ann,,Cy": [
        "<td>Ann</td><td>5</td><td>38.3%</td><td>4.60</td><td>5</td>",
        "Turns to come: 25.0 (exact)",
    ],
    f"{LCR}?tab=position&die=boxed&score=n3.3.3.3p0m1-ccc-n3.3.3.3p0m1-bfk-5.0.2.1p4m3-c": [
        "with a chance of 38.3%",
    ],
    f"{LCR}?tab=position&die=boxed&final_roll=yes&score=n0.1p5m1-k-": ["over:** seat 2"],
    f"{LCR}?tab=center": ["**16.24** of the 18 bills"],
    f"{LCR}?tab=grid&cell_games=1000": ["lasts about **1.2"],
    f"{MARIO}?distance=14&coins=28": ["Buy the Double Dice", "28.0%", "71.7%", "only 0.6%"],
    f"{MARIO}?distance=14&coins=30": ["Buy the Triple Dice", "gets you the star 71.7%"],
    f"{MARIO}?distance=8&coins=24": ["Buy the Mushroom", "gets you the star 80.0%"],
    f"{MARIO}?distance=8&coins=24&custom=4": ["Buy the Custom Dice Block and choose 8"],
    f"{MARIO}?distance=8&coins=18&horizon=2&income=2": ["Keep your coins", "earn 2 coins"],
    f"{MARIO}?distance=14&coins=3": ["at least 7 more coins", "(10, too dear)"],
    f"{MARIO}?distance=30&coins=10": ["long shot", "0.1%, with the Triple Dice"],
    f"{MARIO}?distance=33": ["3 spaces beyond the longest possible move of 30"],
    f"{MARIO}?tab=rolls": ["10 or more **64.0%**"],
    f"{MARIO}?tab=rolls&dice=3d10;Wario;2d2!&threshold=20": ["28.3%", "Wario −0.67", "30 times"],
    f"{MARIO}?tab=distance&racers=2d10;10&turns=20": ["85.79% (exact)", "Tie: 1.20% (exact)"],
    f"{MARIO}?tab=distance&racers=d6;100": ["100 wins: 100% (exact)", "Tie: 0% (exact)"],
    f"{MARIO}?tab=distance&racers=3d10;1d10&turns=100": ["wins: >99.99%", "Tie: <0.01%"],
    f"{MARIO}?tab=stars&star_racers=d4;3&spaces=8&star_turns=5&games=1000000": ["1.82", "2.02"],
    f"{BARON}?start=2&sides=4&turns=16&price=3.5": ["Decline", "3.49938", "−0.0006226", "30.0%"],
    f"{BARON}?sides=6": ["Accept", "Fair price: 4.1964 (exact)"],
    f"{BARON}?turns=2&price=3.375": ["exactly fair", "Expected gain: 0 (exact)"],
    f"{BARON}?tab=working": [r"\frac{7514855751}{2147483648}", "17 + 1 = 18", "4 multiplications"],
    f"{BARON}?tab=long_run": [r"\frac{191101}{54610}"],
    f"{BARON}?tab=chain&sides=20": ["likeliest 24 of the 189 piles"],
    f"{BARON}?tab=simulation": ["49,000,000 games"],
}

DEFAULTS = {
    LCR: "players=6&bills=3&die=riddler&left=1&right=1&center=1&keep=3&max_dice=3&final_roll=no"
    "&stakes=equal&unit=turns&games=10000&seed=1&exact=no&past=40&pace=10&position=start&pot=0"
    "&mover=1&cell_games=1000&step=0&tab=length",
    MARIO: "distance=14&coins=28&horizon=1&income=0&star=20&mushroom=3&double=5&triple=10&custom=12"
    "&double_bonus=10&triple_bonus=20&sevens_bonus=50&dice=2d10;d6;1d10;3d10&threshold=10"
    "&view=at_least&racers=2d10;10&turns=20&star_racers=1d10;2d10;3d10;10&star_turns=60&spaces=80"
    "&games=10000&seed=1&step=0&tab=shop",
    BARON: "start=2&sides=4&turns=16&price=3.5&games=10000&seed=1&step=0&tab=prize",
}

SEATS = "seat,bills,exact_chance,simulated_chance,simulated_error,expected_gain,fair_split"
COLUMNS = {
    f"{LCR}?tab=length": "measure,value,exact_chance,simulated_chance,simulated_error",
    f"{LCR}?tab=center": "measure,value,exact_chance,simulated_chance,simulated_error",
    f"{LCR}?tab=seats": SEATS,
    f"{LCR}?tab=position": SEATS,
    f"{LCR}?tab=grid": "players,bills,games,mean_turns,mean_turns_error,mean_rolls,"
    "mean_rolls_error,mean_center,mean_center_error",
    f"{LCR}?tab=watch": "roll,turn,seat,faces,center,bills_by_seat",
    f"{MARIO}?tab=shop": "key,item,price,affordable,reach,buy,land,coins_left,spaces_per_coin,pick",
    f"{MARIO}?tab=plan": "kind,key,name,expected_stars",
    f"{MARIO}?tab=rolls": "dice,total,exactly,at_least,at_most",
    f"{MARIO}?tab=distance": "turn,leader,exact_chance,simulated_chance,simulated_error",
    f"{MARIO}?tab=pace": "dice,turn,mean,p2.5,p25,p50,p75,p97.5,one_game",
    f"{MARIO}?tab=stars": "dice,mean_stars,mean_stars_error,wins,wins_error,shared_wins,"
    "shared_wins_error",
    f"{MARIO}?tab=watch": "turn,dice,roll,space,stars,star_space",
    f"{BARON}?tab=prize": "pile,exact_chance,numerator,denominator,simulated_chance,"
    "simulated_error",
    f"{BARON}?tab=chain": "from_pile,to_pile,ways,chance",
    f"{BARON}?tab=working": "quantity,pile,value,numerator,denominator",
    f"{BARON}?tab=long_run": "quantity,turn,pile,value,numerator,denominator",
    f"{BARON}?tab=simulation": "games,mean_prize,error",
    f"{BARON}?tab=play": "turn,pile,roll,coins,piles,kept",
}


@pytest.mark.parametrize("link", EXAMPLES)
def test_example_links(link):
    visit = Visit(link)
    assert (visit.notice, visit.error) == ("", "")
    for words in EXAMPLES[link]:
        assert words in visit.text


@pytest.mark.parametrize("path", DEFAULTS)
def test_keys_and_defaults(path):
    defaults = FORMS[path[1:]].read({}).written(defaults=True)
    assert set(DEFAULTS[path].split("&")) <= {f"{key}={text}" for key, text in defaults.items()}


@pytest.mark.parametrize("path", DEFAULTS)
def test_a_link_with_every_default_spelled_out_is_the_plain_page(path):
    visit = Visit(f"{path}?{DEFAULTS[path]}")
    assert (visit.notice, visit.text, visit.shared_link) == ("", Visit(path).text, f"{path}?")


@pytest.mark.parametrize("link", COLUMNS)
def test_csv_columns(link):
    assert ",".join(Visit(link).csv[0]) == COLUMNS[link]


def test_csv_values():
    assert ["2d10", "10", "0.09", "0.64", "0.45"] in Visit(f"{MARIO}?tab=rolls").csv
    assert ["17", "19", "1", "0.25"] in Visit(f"{BARON}?tab=chain").csv
    assert Visit(MARIO).csv[1][:6] == ["double", "Double Dice", "5", "True", "0.28", "0.28"]
    turns = [row for row in Visit(LCR).csv if row[0] == "turns"]
    assert sum(int(row[1]) * float(row[2]) for row in turns) == pytest.approx(24.740943225)


def test_long_fractions_are_short_on_screen_and_whole_in_the_download():
    visit = Visit(f"{BARON}?tab=working&turns=200")
    assert r"P(3) &\approx 0.2" in visit.text
    assert str(4**200) in {row[-1] for row in visit.csv}
