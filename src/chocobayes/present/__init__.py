"""What all questions share for showing their answers: wording, tables, figures and templates."""
