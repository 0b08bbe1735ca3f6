"""Shows what doubling after each loss does to the chance of winning 20, at one zero and at two."""

import longrun

print("Zeros  Steps  Goal, observed    exact")
for zeros in [1, 2]:
    game = longrun.load("roulette").replace(zeros=zeros)
    steps = [1, 3, 5, 7]
    report = game.session("capped-martingale", param={"steps": steps}, bankroll=200, goal=220, sessions=20_000, seed=1)
    for step_count, part in zip(steps, report.parts.values()):
        goal = part.metrics["goal_probability"]
        print(f"{zeros:5}  {step_count:5}  {goal.observed:14.2%}  {goal.exact:7.2%}")
