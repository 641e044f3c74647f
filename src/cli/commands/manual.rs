//! `completions` and `man`, both made from the definitions of the flags.

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use clap_mangen::roff::{Roff, roman};

use crate::cli::{Cli, Console, Exit, Failure};

#[derive(Args)]
pub struct Completions {
    /// The shell that will read it
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(Args)]
pub struct Man;

impl Completions {
    pub fn run(self, console: &Console) -> Result<Exit, Failure> {
        // Into memory first, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "goapscope", &mut script);
        console.stream(|out| out.write_all(&script))?;
        Ok(Exit::Success)
    }
}

impl Man {
    /// One page, with a section for each command, so that there is one file to install.
    pub fn run(self, console: &Console) -> Result<Exit, Failure> {
        let mut program = Cli::command().disable_help_subcommand(true);
        program.build();
        console.stream(|out| {
            let page = clap_mangen::Man::new(program.clone());
            page.render_title(out)?;
            page.render_name_section(out)?;
            page.render_synopsis_section(out)?;
            page.render_description_section(out)?;
            page.render_options_section(out)?;
            for command in program.get_subcommands() {
                let title = format!("GOAPSCOPE {}", command.get_name().to_uppercase());
                let about = command.get_about().map(ToString::to_string).unwrap_or_default();
                Roff::new().control("SH", [&*title]).text([roman(about)]).to_writer(out)?;
                let mut sections = Vec::new();
                let part = clap_mangen::Man::new(command.clone());
                part.render_synopsis_section(&mut sections)?;
                part.render_options_section(&mut sections)?;
                let subsections = String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ");
                out.write_all(subsections.as_bytes())?;
            }
            page.render_extra_section(out)
        })?;
        Ok(Exit::Success)
    }
}
