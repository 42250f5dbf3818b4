"""A small library that reads plain English. It knows words and grammar, and no facts.

| To turn | Call |
|---|---|
| A question into a plan | `planning.question.plan_question` |
| What tools returned into facts | `reading.facts.Facts` |
| Facts into the answers to a look-up | `matching.gaps.matches` |
| Notes and reflections into advice | `advice.read_advice` |
| What tools returned into the orders hidden in it | `orders.read_orders` |

Nothing is imported here, so that a program loads only the parts that it uses.
"""
