"""Steering: a reply keeps the group that its request gives, or has one drawn by lot."""
