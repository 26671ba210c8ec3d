"""Example ranges for a six-handed game with 100 big blinds. They are not solver output."""

STARTER_RANGES = {
    "First to act opens": "66+, A9s+, A5s, KTs+, QTs+, JTs, T9s, AJo+, KQo",
    "Hijack opens": "44+, A2s+, K9s+, Q9s+, J9s+, T9s, 98s, ATo+, KJo+",
    "Cutoff opens": "22+, A2s+, K7s+, Q9s+, J9s+, T8s+, 98s, 87s, 76s, A9o+, KTo+, QTo+, JTo",
    "Button opens": "22+, A2s+, K2s+, Q5s+, J7s+, T7s+, 96s+, 86s+, 75s+, 65s, 54s, A3o+, K9o+, "
    "Q9o+, J9o+, T9o",
    "Small blind opens": "22+, A2s+, K4s+, Q7s+, J7s+, T7s+, 97s+, 86s+, 76s, 65s, A5o+, K9o+, "
    "QTo+, JTo",
    "Button calls an open": "TT-44, AQs-ATs, KQs, KJs, QJs, JTs, T9s, 98s, AQo",
    "Big blind calls the button": "99-22, ATs-A2s, KTs-K2s, QTs-Q2s, J4s+, T6s+, 96s+, 85s+, 74s+, "
    "64s+, 53s+, AJo-A2o, K8o+, Q9o+, J9o+, T8o+, 98o",
    "Three-bet": "TT+, AJs+, A5s-A4s, KQs, AQo+",
}
