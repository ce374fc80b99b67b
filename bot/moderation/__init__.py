"""This package logs what moderators, organisers and hosts do, and keeps the sanctions that are in force."""
