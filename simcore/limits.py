"""Every limit on input, work and memory. docs/limits.md lists them, and a test keeps it true.

Work is counted in estimated seconds on the machine that docs/speed.md describes. An estimate
depends on the input alone, so every machine accepts and refuses the same requests.
"""

# Any puzzle
GAMES = 1_000_000_000
SEED = 2**32 - 1
THREADS = 64
SECONDS = 120

# Dice notation
DICE_CHARACTERS = 300
DICE_BRACKETS = 20
DICE_COUNT = 1_000
DICE_SIDES = 10_000
DICE_SORTED_FACES = 300
DICE_TOTAL = 1_000_000_000
DICE_OUTCOMES = 50_000
DICE_DIGITS = 1_000
DICE_TABLE_DIGITS = 10_000_000
DICE_SECONDS = 1

# Markov chains
CHAIN_STATES = 1_000
CHAIN_MOVES = 200_000
CHAIN_TURNS = 10_000

# Left, Center, Right
PLAYERS = 100
BILLS = 200
POT = 10_000
FACES = 50
DICE_PER_TURN = 5
STATES = 1_200_000
STATES_UNASKED = 200_000
THROWS_PER_STATE = 4
SWEEP_CELLS = 2_000
REPLAY_TURNS = 50_000

# Mario Party
RACERS = 6
RACE_TURNS = 500
RACE_SPREAD = 1_000_000
SPACES = 500
STAR_DISTANCE = 500
COINS = 999
HORIZON = 5

# The Baron's wager
PILE = 1_000
WAGER_SIDES = 20
WAGER_TURNS = 200
PRICE = 1_000_000
PRICE_DECIMALS = 30

# The server
PAGE_SECONDS = 40
HEAVY_SECONDS = 2
HEAVY_SPREAD = 200_000
HEAVY_JOBS = 1
LIGHT_JOBS = 4
CACHE_MEGABYTES = 48
LINK_CHARACTERS = 2_000
