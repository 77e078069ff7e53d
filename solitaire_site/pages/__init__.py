"""The pages that belong to no one feature: home, rules, pasting a deal and the offline app."""
