"""The statistics straight from their definitions, from a hand's public attributes."""

from collections import defaultdict

CHOICES = ("fold", "check", "call", "bet", "raise")


def slow_statistics(hand):
    found = {player: defaultdict(lambda: (0, 0)) for player in hand.positions}

    def chance(player, key, taken):
        times, chances = found[player][key]
        found[player][key] = times + bool(taken), chances + 1

    actions = hand.actions
    for place, action in enumerate(actions):
        if action.action in CHOICES:
            for key, wanted in chances_at(hand, actions[:place], action):
                chance(action.player, key, action.action in wanted)

    def did(player, street, *words):
        return any(
            a.player == player and street in (a.street, None) and a.action in words for a in actions
        )

    live = [player for player in hand.positions if not did(player, None, "fold")]
    bomb_pot = all(a.action in ("ante", "return") for a in actions if a.street == "preflop")
    for player in hand.positions:
        if not bomb_pot and (live != [player] or did(player, "preflop", *CHOICES)):
            chance(player, "vpip", did(player, "preflop", "call", "raise"))
            chance(player, "pfr", did(player, "preflop", "raise"))
        if hand.board and not did(player, "preflop", "fold"):
            paid = sum(a.amount for a in actions if a.player == player)
            won = player in live and (len(live) == 1 or hand.net[player] > -paid)
            chance(player, "wwsf", won)
            chance(player, "wtsd", player in live and len(live) > 1)
            if player in live and len(live) > 1:
                chance(player, "wsd", won)
    return found


def slow_split(hands):
    """The times and chances after the flop, by whose they are, kind of pot, standing and key."""
    found = defaultdict(lambda: (0, 0))
    for hand in hands:
        preflop = [a for a in hand.actions if a.street == "preflop"]
        later = [a for a in hand.actions if a.street != "preflop" and a.action in CHOICES]
        raises = sum(a.action == "raise" for a in preflop)
        pot = ["Limped", "Raised", "3-bet", "4-bet"][min(raises, 3)]
        folded = {a.player for a in preflop if a.action == "fold"}
        players = [player for player in hand.positions if player not in folded and hand.board]
        order = ["SB", "BB", "UTG", "MP", "HJ", "CO", "BTN"]
        players.sort(key=lambda player: order.index(hand.positions[player]))
        for player in players:
            first = later[0].player if later else players[0]
            standing = "Out of position" if player == first else "In position"
            for key, (times, chances) in slow_statistics(hand)[player].items():
                place = player == hand.hero, pot, "Multiway" if players[2:] else standing, key
                found[place] = found[place][0] + times, found[place][1] + chances
    return dict(found)


def chances_at(hand, before, now):
    me, position = now.player, hand.positions[now.player]

    def choices(street):
        return [a for a in before if a.street == street and a.action in CHOICES]

    def bettors(street):
        return [a.player for a in choices(street) if a.action in ("bet", "raise")]

    def in_front(player):
        live = (
            a for a in before if a.street == now.street and a.action not in ("ante", "dead blind")
        )
        return sum(a.amount for a in live if a.player == player)

    def has_more_than_the_bet(player):
        bet = max(hand.big_blind * (now.street == "preflop"), *map(in_front, hand.positions))
        behind = hand.stacks[player] - sum(a.amount for a in before if a.player == player)
        return behind + in_front(player) > bet

    def betting_is_open():
        bet = hand.big_blind * (now.street == "preflop")
        full, met, totals = hand.big_blind, None, defaultdict(int)
        for a in before:
            if a.street == now.street and a.action not in ("ante", "dead blind"):
                totals[a.player] += a.amount
                rise = max(totals[a.player] - bet, 0)
                bet += rise
                full = bet if a.action == "straddle" else max(full, rise)
                if a.player == me and a.action in CHOICES:
                    met = bet
                elif rise and not a.all_in:
                    met = None
        return met is None or bet - met >= (full / 2 if hand.game.startswith("fl") else full)

    rivals = set(hand.positions) - {me} - {a.player for a in before if a.action == "fold"}
    can_raise = now.action in ("bet", "raise") or (
        betting_is_open() and has_more_than_the_bet(me) and any(map(has_more_than_the_bet, rivals))
    )
    raisers, flop = bettors("preflop"), bettors("flop")
    late = ("CO", "BTN", "SB")
    if now.street == "preflop":
        entered = [a for a in choices("preflop") if a.action != "fold"]
        first_in = not entered and position != "BB"
        steal = len(entered) == len(raisers) == 1 and hand.positions[raisers[0]] in late
        three_bet = len(raisers) == 2 and raisers[0] == me
        conditions = [
            ("open", "raise", first_in and can_raise),
            ("limp", "call", first_in),
            ("steal", "raise", first_in and can_raise and position in late),
            ("fold_to_steal", "fold", steal and position in ("SB", "BB")),
            ("three_bet", "raise", len(raisers) == 1 and can_raise),
            ("fold_to_three_bet", "fold", three_bet),
            ("four_bet", "raise", three_bet and can_raise),
        ]
    else:
        cbet = len(flop) == 1 and flop == raisers[-1:]
        can_open = raisers[-1:] == [me] and not bettors(now.street) and can_raise
        turn_cbet = cbet and bettors("turn") == flop
        raiser_waits = raisers and not any(
            a.player == raisers[-1] and (a.all_in or a.street == "flop") for a in before
        )
        can_donk = raiser_waits and raisers[-1] != me and not flop and can_raise
        checked = [a.action for a in choices("flop") if a.player == me] == ["check"]
        conditions = [
            ("aggression", "bet raise", now.action != "check"),
            ("cbet", "bet", now.street == "flop" and can_open),
            ("turn_cbet", "bet", now.street == "turn" and can_open and cbet),
            ("river_cbet", "bet", now.street == "river" and can_open and turn_cbet),
            ("fold_to_cbet", "fold", now.street == "flop" and cbet),
            ("raise_cbet", "raise", now.street == "flop" and cbet and can_raise),
            ("fold_to_turn_cbet", "fold", now.street == "turn" and turn_cbet),
            ("fold_to_river_bet", "fold", len(bettors("river")) == 1),
            ("donk_bet", "bet", now.street == "flop" and can_donk),
            ("check_raise", "raise", now.street == "flop" and checked and flop and can_raise),
        ]
    return [(key, wanted.split()) for key, wanted, holds in conditions if holds]
